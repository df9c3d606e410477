"""Seeded random clusters, and random requests that make sense on a cluster."""
import re
import runpy

from harness import SLURMLAB

expand = runpy.run_path(SLURMLAB)["expand"]

CARDS = {"t4": 16, "v100": 32, "a100": 40, "l40s": 48, "h100": 80}
FEATURES = ["ib", "avx512", "zen3", "skylake", "nvlink", "ssd"]
TIMES = ["5", "10", "00:15:00", "30", "1:00:00", "4:00:00", "0-08", "12:00:00", "1-00:00:00", "5-0"]


def some(rng, **chances):
    """KEY=VALUE words: each keyword is (chance, values to choose from)."""
    return [f"{key}={rng.choice(values)}" for key, (chance, values) in chances.items()
            if rng.random() < chance]


def gpu_lines(rng, names, sockets, cores, site):
    """A node line's Gres= items, and the gres.conf lines behind them."""
    cards = rng.sample(sorted(CARDS), 2 if site["typed"] and rng.random() < 0.15 else 1)
    items, lines, first = [], [], 0
    for card in cards:
        count = rng.choice([1, 2, 2, 4, 4, 4, 8] if len(cards) == 1 else [1, 2, 4])
        items.append(f"gpu:{card}:{count}" if site["typed"] else f"gpu:{count}")
        groups = sockets if site["bound"] and count % sockets == 0 else 1
        for socket in range(groups):
            last = first + count // groups - 1
            lines.append(f"NodeName={names} Name=gpu " + f"Type={card} " * site["typed"]
                         + f"File=/dev/nvidia[{first}-{last}]"
                         + f" Cores={socket * cores}-{(socket + 1) * cores - 1}" * site["bound"])
            first = last + 1
    if site["vram"]:
        items.append(f"VramPerGpu:no_consume:{CARDS[cards[0]]}G")
        lines.append(f"NodeName={names} Name=VramPerGpu Count={CARDS[cards[0]]}G Flags=CountOnly")
    if site["shards"]:
        items.append(f"shard:{4 * first}")
        lines.append(f"NodeName={names} Name=shard Count={4 * first}")
    return items, lines


def node_group(rng, letter, has_gpus, site):
    count = rng.choice([1, 1, 2, 2, 3, 4])
    names = f"{letter}[1-{count}]" if count > 1 else f"{letter}1"
    sockets, cores = rng.choice([1, 2, 2, 2, 2, 4]), rng.choice([4, 6, 8, 10, 12, 16, 24, 32])
    words = [f"NodeName={names} Sockets={sockets} CoresPerSocket={cores}",
             f"ThreadsPerCore={rng.choice(site['threads'])}",
             f"RealMemory={rng.choice([32000, 64000, 128000, 192000, 256000, 512000, 1024000])}",
             *some(rng, CoreSpecCount=(0.08, [1, 2]), MemSpecLimit=(0.08, [2000, 8000]),
                   Weight=(0.15, [1, 10, 100]), CPUs=(0.04, [sockets * cores]))]
    if features := rng.sample(FEATURES, rng.choice([0, 1, 2, 2, 3])):
        words.append("Features=" + ",".join(features))
    items, gres = gpu_lines(rng, names, sockets, cores, site) if has_gpus else ([], [])
    return names, " ".join(words + ["Gres=" + ",".join(items)] * has_gpus), gres


def memory_policy(rng, chance, gpus):
    default = rng.choice([dict(DefMemPerCPU=(chance, [500, 1000, 1900, 4000]))] * 5
                         + [dict(DefMemPerNode=(chance, [4000, 16000]))])
    ceiling = rng.choice([dict(MaxMemPerCPU=(0.2, [4000, 6000, 8192]))] * 2
                         + [dict(MaxMemPerNode=(0.2, [60000, 120000, 250000]))])
    return some(rng, **default, **ceiling, DefCpuPerGPU=(0.12 * gpus, [2, 4, 8]),
                DefMemPerGPU=(0.12 * gpus, [8000, 30000, 100000]))


def partition_line(rng, name, groups, is_first, gpus):
    nodes = rng.sample(groups, rng.randint(1, len(groups)))
    return " ".join([
        f"PartitionName={name} Nodes={','.join(nodes)}", *["Default=YES"] * is_first,
        *some(rng, MaxTime=(0.7, ["1:00:00", "12:00:00", "2-00:00:00", "7-00:00:00"]),
              DefaultTime=(0.2, ["10", "1:00:00"]), MaxCPUsPerNode=(0.07, [8, 16, 30]),
              OverSubscribe=(0.15, ["EXCLUSIVE", "EXCLUSIVE", "YES", "FORCE:2"]),
              State=(0.06 * (not is_first), ["DOWN", "DRAIN", "INACTIVE"])),
        *rng.choice([""] * 12 + ["MaxNodes=1", "MaxNodes=1", "MaxNodes=2", "MaxNodes=3", "MinNodes=2",
                                 "MinNodes=2 MaxNodes=4"]).split(),
        *(memory_policy(rng, 0.4, gpus) if rng.random() < 0.5 else [])])


def write_cluster(rng, folder):
    """Writes slurm.conf and gres.conf of a cluster that every release starts on."""
    linear = rng.random() < 0.08
    site = dict(typed=rng.random() < 0.75, bound=rng.random() < 0.2, vram=rng.random() < 0.25,
                shards=not linear and rng.random() < 0.15, threads=rng.choice([[1], [1], [2], [1, 2]]))
    groups = [node_group(rng, letter, letter == "a" or rng.random() < 0.4, site)
              for letter in "abc"[:rng.randint(1, 3)]]
    unit = rng.choice(["CR_Core_Memory"] * 8 + ["CR_CPU_Memory"] * 4 + ["CR_Core"] * 2
                      + ["CR_CPU", "CR_Socket_Memory", "CR_Core_Memory,CR_ONE_TASK_PER_CORE"])
    if "Socket" in unit:  # slurmctld refuses reserved cores that spoil every socket
        groups = [(names, re.sub(r" CoreSpecCount=\d+", "", line), gres) for names, line, gres in groups]
    lines = ["ClusterName=lab", "SlurmctldHost=head",
             "GresTypes=gpu" + ",VramPerGpu" * site["vram"] + ",shard" * site["shards"],
             *(["SelectType=select/linear", *some(rng, SelectTypeParameters=(0.4, ["CR_Memory"]))]
               if linear else ["SelectType=select/cons_tres", f"SelectTypeParameters={unit}"]),
             *some(rng, EnforcePartLimits=(0.45, ["ALL", "ANY"]), Licenses=(0.3, ["matlab:4"])),
             *memory_policy(rng, 0.7, not linear), *(line for _, line, _ in groups),
             *(partition_line(rng, name, [names for names, _, _ in groups], name == "main", not linear)
               for name in ["main", "short", "long", "wide"][:rng.randint(2, 4)])]
    (folder / "slurm.conf").write_text("\n".join(lines) + "\n")
    (folder / "gres.conf").write_text("".join(f"{line}\n" for _, _, gres in groups for line in gres))


class Requests:
    """Random lists of sbatch options, using the names in one slurm.conf."""

    def __init__(self, rng, conf):
        self.rng, self.conf = rng, conf
        self.partitions = re.findall(r"PartitionName=(\S+)", conf)
        self.groups = [n for n in re.findall(r"NodeName=(\S+)", conf) if n != "DEFAULT"]
        self.features = ",".join(re.findall(r"Features?=(\S+)", conf) or ["ib"]).split(",")
        self.cards = re.findall(r"gpu:(\w+):", conf) or ["k80"]

    def gpus(self, counts):
        typed = self.rng.random() < 0.25
        return f"{self.rng.choice(self.cards)}:" * typed + str(self.rng.choice(counts))

    def hosts(self):
        group = self.rng.choice(self.groups)
        return self.rng.choice([group, self.rng.choice(expand(group))])

    def constraint(self, rare):
        forms = ["{}", "{}", "{}&{}", "{}|{}"] + rare * ["[{}|{}]", "{}*2", "[{}*1&{}*1]", "({}|{})&{}"]
        return self.rng.choice(forms).format(*self.rng.choices(self.features, k=3))

    def gpu_options(self):
        rng = self.rng
        ways = dict(gres=[f"gpu:{self.gpus([1, 1, 1, 2, 2, 3, 4, 8])}"],
                    gpus=[self.gpus([1, 1, 2, 2, 3, 4, 6, 8, 12])],
                    gpus_per_node=[self.gpus([1, 1, 2, 2, 4, 8])], gpus_per_task=[self.gpus([1, 1, 2, 4])])
        chosen = {way: ways[way][0] for way in rng.sample(sorted(ways), rng.choice([1] * 5 + [2]))}
        if "VramPerGpu" in self.conf and rng.random() < 0.35:
            vram = f"VramPerGpu:{rng.choice([10, 11, 25, 40, 48, 80])}G"
            chosen["gres"] = ",".join(filter(None, [chosen.get("gres"), vram]))
        if "shard" in self.conf and rng.random() < 0.15:
            chosen["gres"] = f"shard:{rng.choice([1, 2, 4, 6, 20])}"
            chosen = chosen if rng.random() < 0.2 else {"gres": chosen["gres"]}
        return [f"{way}={value}" for way, value in chosen.items()] + some(
            rng, cpus_per_gpu=(0.13, [1, 2, 4, 8, 16, 32]), ntasks_per_gpu=(0.06, [1, 2]))

    def options(self):
        rng = self.rng
        rare, wants_gpus = rng.random() < 0.2, rng.random() < 0.55
        sizes = dict(mem=["0", "1G", "4000", "8G", "8G", "16G", "16G", "30000", "64G", "120G", "250G", "400G"],
                     mem_per_cpu=["500", "1G", "2G", "4G", "8G", "16G", "64G"],
                     mem_per_gpu=["8G", "32G", "64G", "200G"])
        memory = rng.choice(["mem"] * 4 + ["mem_per_cpu"] * 2 + ["mem_per_gpu"] * wants_gpus)
        partitions = self.partitions * 3 + [",".join(rng.choices(self.partitions, k=2))]
        words = some(rng, partition=(0.9, partitions), time=(0.4, TIMES),
                     nodes=(0.42, [1, 1, 1, 1, 1, 2, 2, 2, 3, 4, "1-2", "1-2", "2-4"]),
                     ntasks=(0.47, [1, 1, 1, 2, 2, 4, 4, 8, 16, 40, 100]),
                     ntasks_per_node=(0.26, [1, 1, 2, 2, 4, 4, 8, 16, 32, 64]),
                     cpus_per_task=(0.42, [1, 2, 2, 4, 4, 6, 8, 8, 16, 24, 32, 64]),
                     constraint=(0.08, [self.constraint(rare)]), hint=(0.06, ["nomultithread"]),
                     nodelist=(0.05, [self.hosts()]), exclude=(0.05, [self.hosts()]),
                     **{memory: (0.55, sizes[memory])})
        if rare:
            words += some(rng, threads_per_core=(0.15, [1, 1, 2]), ntasks_per_core=(0.12, [1, 1, 2]),
                          ntasks_per_socket=(0.12, [1, 2, 4, 16]), mincpus=(0.1, [2, 8, 40]),
                          sockets_per_node=(0.06, [1, 2, 4]), cores_per_socket=(0.06, [4, 16]),
                          time_min=(0.08, ["5"]), licenses=(0.06, ["matlab:2", "matlab:5"]),
                          cpus_per_task=(0.1, [3, 5]))
            words += rng.choice([[]] * 8 + [["overcommit"], ["oversubscribe"]])
        words += (self.gpu_options() if wants_gpus else []) + ["exclusive"] * (rng.random() < 0.08)
        return ["--" + name.replace("_", "-") + "=" * bool(value) + value
                for name, value in dict(word.partition("=")[::2] for word in words).items()]

    def script(self):
        return "#!/bin/bash\n" + "".join(f"#SBATCH {word}\n" for word in self.options()) + "srun true\n"
