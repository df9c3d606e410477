# What shells, Python and GPU libraries say about the job that they run in.
- name: process-limit
  text: ["fork: retry: ", "fork: Resource temporarily", "t start new thread", "pthread_create failed", "Thread creation failed"]
  sample: "slurm_script: fork: retry: Resource temporarily unavailable"
  summary: the job reached its limit on processes and threads
  cause: Sites cap their number for each job or user. Usually a loop starts processes without waiting, or
    every worker starts a thread for each of the node's cores.
  change:
    - Limit how many run at once (`xargs -P`, fewer workers), and set OMP_NUM_THREADS to the CPUs that
      each process has. `ulimit -u` in the job shows one such limit.
  waiting: futile

- name: conda-sees-no-cuda
  text: ["CUDA driver is: not available", "Your installed version is: not available", "__cuda"]
  pattern: 'CUDA driver is: not available|(?:nothing provides|requires) __cuda|__cuda.*(?:missing on the system|not available)'
  sample: "Your installed CUDA driver is: not available"
  summary: conda finds no GPU driver on this machine, and so refuses CUDA packages
  cause: It checks the machine that it runs on, and login and CPU nodes have no driver.
  change:
    - Name the GPU nodes' CUDA version, as in `CONDA_OVERRIDE_CUDA=12.4 conda install ...`, or install
      from a job that has a GPU.
  waiting: futile
  rules: [conda-cuda-without-gpu]

- name: pytorch-map-allocator
  text: ["MapAllocator.cpp"]
  pattern: 'INTERNAL ASSERT FAILED'
  sample: 'RuntimeError: falseINTERNAL ASSERT FAILED at "../aten/src/ATen/MapAllocator.cpp":263, please report a bug to PyTorch.'
  summary: PyTorch 1.10 gave two shared-memory segments the same name
  cause: That release names them by process id and a counter alone, so data-loader workers collide with
    segments that earlier processes left on the node.
  change:
    - Move to PyTorch 1.11 or later.
    - To stay on 1.10, preload the patch for it; `export LD_PRELOAD=/path/to/patch.so` must come before
      Python starts, since setting it from Python is too late.
  waiting: futile
  rules: [preload-too-late]

- name: mig-device
  text: ["MIG-GPU-", " MIG 1g", " MIG 2g", " MIG 3g", " MIG 4g", " MIG 7g", "DEVICES=MIG", "DEVICES: MIG", "UUID: MIG-"]
  sample: CUDA_VISIBLE_DEVICES=MIG-5c89852c-d268-c3f3-1b07-005d5ae1dc3f

- name: pytorch-counts-no-mig-device
  text: ["device_count", "device count", "Device count", "No CUDA GPUs are available"]
  pattern: '(?i)device.count(?:\(\))?\W*(?:is |returns |of )?0\b|No CUDA GPUs'
  with: [mig-device]
  sample: "torch.cuda.device_count() = 0"
  summary: PyTorch counts no GPU, although the job has a MIG slice
  cause: PyTorch 1.13 cannot read the MIG identifiers that Slurm puts in CUDA_VISIBLE_DEVICES.
  change:
    - Move to PyTorch 2.0 or later, or run `unset CUDA_VISIBLE_DEVICES` before Python starts.
  waiting: futile
  hides: [no-gpu-visible]

- name: no-gpu-visible
  text: ["device_count", "device count", "Device count", "No CUDA GPUs are available", "no CUDA-capable device", "CUDA_ERROR_NO_DEVICE", "Found no NVIDIA driver", "No devices were found", "No HIP GPUs are available"]
  pattern: '(?i)device.count(?:\(\))?\W*(?:is |returns |of )?0\b|No (?:CUDA|HIP|NVIDIA|devices)|NO_DEVICE'
  sample: "RuntimeError: No CUDA GPUs are available"
  summary: the program sees no GPU
  cause: A job sees only the GPUs that it asked for, even on a node that has more.
  suspects:
    - The job asks for no GPU; naming a GPU partition is not enough.
    - The script sets CUDA_VISIBLE_DEVICES to cards that are not the job's.
    - The GPU is a MIG slice and PyTorch is 1.13; move to 2.0, or unset CUDA_VISIBLE_DEVICES.
    - A container was started without --nv or --gpus.
  change:
    - Ask for one with --gpus-per-task=1 or --gres=gpu:1, and run `nvidia-smi -L` in the job to check.
  waiting: futile
  fields: [TresPerNode, TresPerJob, NodeList]
  options: [gres, gpus, gpus-per-node, gpus-per-task]
  rules: [gpus, gpu-partition-without-gpu, vram-without-gpu, gres-replaced, directive-after-command,
    gpu-program-without-gpu, container-without-gpu]

- name: autograd-anomaly-detection
  text: ["Anomaly Detection has been enabled", "Traceback of forward call that caused", "detect_anomaly(True", "detect_anomaly=True", "detect_anomaly: true"]
  pattern: '^(?!.*(?:Hint|enable anomaly detection))'
  sample: "UserWarning: Anomaly Detection has been enabled. This mode will increase the runtime and should only be enabled for debugging."
  summary: autograd's anomaly detection is on, which floods the shared file system
  cause: It records a stack trace for every tensor operation, and each trace looks up the source files.
    That slows the job, and the file system for everyone.
  change:
    - Remove `torch.autograd.set_detect_anomaly(True)`, `detect_anomaly()` or the trainer's
      detect_anomaly setting, except for short debugging runs.
  waiting: futile
  rules: [anomaly-detection-on]

- name: gpu-out-of-memory
  text: ["CUDA out of memory", "CUDA error: out of memory", "CUDA_ERROR_OUT_OF_MEMORY", "HIP out of memory", "OOM when allocating tensor", "cudaErrorMemoryAllocation", "cuMemAlloc failed", "RESOURCE_EXHAUSTED: Out of memory"]
  sample: "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
  summary: the GPU's own memory ran out
  cause: --mem does not change it, and more GPUs help only if the program spreads its data over them.
  change:
    - Use a smaller batch or lower precision, or ask for a type of card with more memory.
  waiting: futile
  fields: [TresPerNode, TresPerJob, NodeList]
  inspect: [gres]
  rules: [gpus]

- name: gpu-index-invalid
  text: ["invalid device ordinal", "Duplicate GPU detected", "CUDA_ERROR_INVALID_DEVICE"]
  sample: "RuntimeError: CUDA error: invalid device ordinal"
  summary: a process chose a GPU that it cannot see, or that another rank has
  cause: Each task's GPUs are numbered from 0. With --gpus-per-task=1 every task sees only GPU 0, so a
    program that picks by local rank fails.
  change:
    - For such a program, use --gpus-per-node with as many tasks per node as GPUs, and leave
      CUDA_VISIBLE_DEVICES alone.
  waiting: futile
  options: [gres, gpus, gpus-per-node, gpus-per-task, ntasks-per-gpu, gpu-bind]
  rules: [gpus, launchers, layout]

- name: gpu-software-mismatch
  text: ["no kernel image is available", "CUDA driver version is insufficient", "NVIDIA driver on your system is too old", "is not compatible with the current PyTorch"]
  sample: "RuntimeError: CUDA error: no kernel image is available for execution on the device"
  summary: the program was not built for this GPU or its driver
  cause: A CUDA build supports a range of cards and needs a recent enough driver. Clusters mix several.
  change:
    - Ask for a type of card that the build supports, or install a build for the CUDA version that
      `nvidia-smi` shows on the node.
  waiting: futile
  fields: [NodeList]
  inspect: [gres]

- name: gpu-faulty
  text: ["uncorrectable ECC error", "fallen off the bus", "Driver/library version mismatch", "Unable to determine the device handle"]
  sample: "RuntimeError: CUDA error: uncorrectable ECC error encountered"
  summary: the node's GPU or its driver is faulty
  cause: The script is not at fault.
  change:
    - Submit the job again with --exclude={BatchHost|NODE}, and tell the staff.
  waiting: may-help
  fields: [NodeList]

- name: port-in-use
  text: ["ddress already in use", "EADDRINUSE"]
  sample: "RuntimeError: The server socket has failed to listen on any local network address. (errno: 98 - Address already in use)"
  summary: the network port that the program wants is taken
  cause: Another job on the node uses the same fixed port, or srun started the launcher more than once.
  change:
    - Derive the port from the job, as in `MASTER_PORT=$((20000 + SLURM_JOB_ID % 20000))`, and start one
      launcher on each node.
  waiting: may-help
  options: [ntasks, ntasks-per-node]
  rules: [launchers]

- name: ranks-never-met
  text: ["RendezvousTimeoutError", "RendezvousConnectionError", "client socket has timed out", "Timed out initializing process group", "waiting for clients"]
  pattern: 'Rendezvous|[Tt]imed out'
  sample: "torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined."
  summary: the processes of a distributed run did not all find each other
  cause: The first waited for the others until it gave up.
  suspects:
    - The launcher ran on the first node only, because it was not started with srun.
    - The master address is localhost, or every node has the same rank.
    - The program expects more nodes than the job has.
  change:
    - Start one launcher on each node with srun, and give all the first node's name as the address.
  waiting: futile
  options: [nodes, ntasks-per-node]
  rules: [launchers]

- name: collective-failed
  text: ["collective operation timeout", "ncclSystemError", "ncclInternalError", "ncclUnhandledCudaError", "ncclRemoteError", "NCCL error in: "]
  sample: "[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(OpType=ALLREDUCE)"
  summary: the GPUs of a distributed run lost contact with each other
  cause: NCCL reports this on the ranks that were left waiting.
  suspects:
    - One rank crashed, or took another path through the program.
    - Tasks are confined to their own GPU by --gpus-per-task or --gpu-bind, and cannot reach the others.
    - NCCL chose the wrong network interface.
  change:
    - Look for an earlier error from one rank, then run again with NCCL_DEBUG=INFO.
  waiting: may-help
  weak: true
  rules: [gpus, launchers]

- name: worker-killed
  text: ["is killed by signal: Killed", "insufficient shared memory"]
  sample: "RuntimeError: DataLoader worker (pid 4242) is killed by signal: Killed."
  summary: a data-loader worker was killed, most likely for lack of memory
  cause: Each worker holds its own copies and batches, and all count against the job's memory.
  change:
    - Raise --mem, or use fewer workers.
  waiting: futile
  options: [mem, mem-per-cpu, mem-per-gpu]
  inspect: [more-memory]

- name: allocation-failed
  text: ["MemoryError", "std::bad_alloc", "annot allocate memory", "cannot allocate vector of size"]
  pattern: '(?<!OutOf)MemoryError|java.lang.OutOf|bad_alloc|annot allocate'
  sample: "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array"
  summary: the program asked for memory and was refused
  cause: It wanted more than the node, a ulimit or its own heap limit allows.
  change:
    - If the size that it names is plausible, raise --mem (and for Java, -Xmx); otherwise check its input.
  waiting: futile
  fields: [MinMemoryNode, MinMemoryCPU, ReqMem, MaxRSS]
  options: [mem, mem-per-cpu]

- name: storage-full
  text: ["Disk quota exceeded", "No space left on device"]
  sample: "OSError: [Errno 122] Disk quota exceeded"
  summary: a file could not be written, because a quota or a disk is full
  cause: Quotas limit the number of files as well as their size. A node's /tmp and /dev/shm are small.
  change:
    - Check the path with `df -h` and the site's quota command. Free space, or write to scratch storage.
  waiting: futile

- name: too-many-open-files
  text: ["Too many open files"]
  sample: "OSError: [Errno 24] Too many open files"
  summary: a process has more files open than its limit
  cause: Jobs usually inherit the login node's limit, which is often 1024.
  change:
    - Put `ulimit -n "$(ulimit -Hn)"` before the program, or use fewer workers.
  waiting: futile

- name: file-system-fault
  text: ["Stale file handle", "Transport endpoint is not connected", "transport endpoint shutdown"]
  sample: "OSError: [Errno 116] Stale file handle"
  summary: the node lost a file on a network file system
  cause: Another job replaced or removed the file while it was open, or the file server was unreachable.
  change:
    - Make sure that jobs do not write the same files. Otherwise submit again, and tell the staff.
  waiting: may-help

- name: conda-not-initialised
  text: ["before 'conda activate'", "not been properly configured to use 'conda"]
  sample: "CondaError: Run 'conda init' before 'conda activate'"
  summary: conda activate failed, so the job ran in the wrong environment
  cause: A batch script does not read ~/.bashrc, where conda defines that command.
  change:
    - Put `eval "$(conda shell.bash hook)"` before `conda activate`.
  waiting: futile
  hides: [python-module-missing]
  rules: [conda-without-setup]

- name: module-unknown
  text: ["following module(s) are unknown", "Unable to locate a modulefile", "exist but cannot be loaded as requested"]
  sample: 'Lmod has detected the following error: The following module(s) are unknown: "cuda/11.2"'
  summary: a software module could not be loaded
  cause: Its name or version does not exist on this node, or another module must be loaded first.
  change:
    - Find it with `module spider NAME` or `module avail`.
  waiting: futile
  hides: [command-not-found, python-module-missing, library-missing]

- name: command-not-found
  text: ["command not found", ": not found"]
  pattern: '(?<command>[^\s:]+): command not found|: \d+: (?<name>[^\s:]+): not found'
  sample: "/var/spool/slurmd/job04242/slurm_script: line 7: module: command not found"
  summary: the shell could not find the command {command|}{name|}
  cause: 'A batch script does not read your login files, so their aliases, functions and PATH changes can
    be missing. Under #!/bin/sh, so are bash''s own words, such as source.'
  change:
    - Load its module or activate its environment in the script, or give its full path. For `module`
      itself, start the script with `#!/bin/bash -l`.
  waiting: futile
  options: [export]
  rules: [module-without-setup, conda-without-setup, export-drops-path]

- name: library-missing
  text: ["cannot open shared object file", "version `GLIBC"]
  pattern: 'error while loading shared|Error: .*cannot open shared|version `GLIBC\S+ not found'
  sample: "./solve: error while loading shared libraries: libmpi.so.40: cannot open shared object file: No such file or directory"
  summary: a shared library is missing on the node, or is too old
  cause: The program was built with modules or on a system that the job does not have.
  change:
    - Load the modules of the build in the script; `ldd PROGRAM` in a job shows what is missing.
  waiting: futile
  rules: [module-without-setup, export-drops-path]

- name: python-module-missing
  text: ["ModuleNotFoundError"]
  pattern: 'ModuleNotFoundError: No module named (?<module>\S+)'
  sample: "ModuleNotFoundError: No module named 'torch'"
  summary: the job's Python has no module {module}
  cause: The job probably runs another Python than the one that you installed it for.
  change:
    - Activate the environment in the script, and print `which python` there to check.
  waiting: futile
  rules: [conda-without-setup, module-without-setup]

- name: file-not-found
  text: ["No such file or directory"]
  pattern: 'slurm_script: .*No such file|FileNotFoundError|can.t open file'
  sample: "/var/spool/slurmd/job04242/slurm_script: line 5: ./env.sh: No such file or directory"
  summary: a file that the job needs is not where it looked
  cause: Relative paths start at the folder that you submitted from. Slurm runs a copy of the script, so
    $0 does not lead to your folder, and each node has its own /tmp.
  change:
    - Use a full path on a shared file system, or one from $SLURM_SUBMIT_DIR.
  waiting: futile
  fields: [WorkDir]
  rules: [script-folder-is-spool]
