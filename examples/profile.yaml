# A site's profile: the cluster, as `sbgen cluster import` prints it, and then the site's policy.
version: 1

cluster:
  name: example
  slurm_version: 24.05
  default_memory_per_cpu: 3000M
  submit_filter: true

nodes:
  - names: cpu[001-120]
    cpus: 64
    sockets: 2
    memory: 250G
    features: [ib]
  - names: gpu[01-08]
    cpus: 64
    sockets: 2
    memory: 500G
    features: [ib, nvlink]
    gres: [gpu:a100:4]

partitions:
  - name: cpu
    nodes: cpu[001-120]
    default: true
    max_time: 4-00:00:00
    default_time: 01:00:00
  - name: gpu
    nodes: gpu[01-08]
    max_time: 1-00:00:00
    max_nodes: 4

policy:
  required:
    - option: account
      message: run `projects` to list your accounts
  forbidden:
    - option: exclusive
      partitions: [gpu]
      message: GPU nodes are shared; ask for the GPUs that you need
  patterns:
    - option: account
      pattern: proj[0-9]{4}
      message: accounts look like proj0042
  spank:
    - option: container-image
    - option: container-writable
      value: none
  gpu_syntax:
    - accepted: [gres, gpus-per-node]
  per_gpu:
    - cpus: 16
      memory: 120G
      max_cpus: 16
      max_memory: 125G
  vram:
    types: {a100: 80G}
