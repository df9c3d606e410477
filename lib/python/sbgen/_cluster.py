"""sbgen/cluster.h: what a job can choose from. What is not known, or not limited, is None."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Optional

from ._context import BaseContext, Settings, handle_of
from ._library import HANDLE, handle_maker
from ._records import LazyRecord, read_lazily

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass
class Gpu:
    """The GPUs of one type and size in a partition. The two sizes differ if the card comes in several."""

    type: Optional[str]
    most_per_node: int
    least_vram_mib: Optional[int]
    most_vram_mib: Optional[int]


@dataclass
class Partition:
    name: str
    is_default: bool
    is_up: bool
    is_hidden: bool
    node_count: int
    max_nodes: Optional[int]
    max_minutes: Optional[int]
    default_minutes: Optional[int]
    most_cpus_per_node: Optional[int]
    most_memory_mib_per_node: Optional[int]
    gpus: list[Gpu]
    qos: Optional[str]  # its limits bind every job here
    allow_accounts: list[str]  # an empty list keeps nobody out
    deny_accounts: list[str]
    allow_qos: list[str]
    deny_qos: list[str]
    admits_user: bool  # false when it keeps out the user's groups, or each account and QOS


@dataclass
class NodeClass:
    """Nodes with equal hardware, in the same partitions."""

    names: str  # a hostlist
    count: int
    cpus: int
    memory_mib: int
    gpus: int
    features: list[str]
    partitions: list[str]


@dataclass
class Limit:
    name: str  # Slurm's, such as "MaxWall" or "MaxTRESPerJob"
    resource: Optional[str]  # such as "cpu", "mem" or "gres/gpu"; None for time and jobs
    count: int  # time in minutes, and memory in MiB


@dataclass
class Account:
    """One of the user's associations, with what it inherits."""

    name: str
    is_default: bool
    partition: Optional[str]  # None when it is for all
    qos: list[str]
    default_qos: Optional[str]
    limits: list[Limit]


@dataclass
class Qos:
    name: str
    limits: list[Limit]


@dataclass
class Cluster(LazyRecord):
    name: Optional[str]
    slurm_version: Optional[str]
    user: Optional[str]
    partitions: list[Partition]
    node_classes: list[NodeClass]
    accounts: list[Account]
    qos: list[Qos]


_describe = handle_maker("cluster", "cluster_describe", HANDLE)


def cluster(*, context: BaseContext | None = None, **settings: Unpack[Settings]) -> Cluster:
    """The partitions, nodes and QOS, and the user's accounts. Raises UsageError when no cluster is known."""
    return read_lazily(Cluster, _describe(handle_of(context, settings)))
