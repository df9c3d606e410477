# Why a job waits, apart from the limits in limits.yaml.
- name: waiting-for-priority
  reason: ["Priority"]
  sample: Priority
  summary: jobs of higher priority are ahead in the queue
  cause: This is the ordinary wait. Slurm starts a job early only if it fits into a gap without
    delaying those ahead of it.
  change:
    - Nothing is needed. A tight --time and a small request fit into more gaps.
    - '`squeue --start -j {job}` estimates the start, and `sprio -j {job}` explains the priority.'
  waiting: helps
  fields: [Priority, Partition, TimeLimit, StartTime]

- name: waiting-for-resources
  reason: ["Resources"]
  sample: Resources
  summary: the job is next in line, and what it asks for is in use
  cause: It starts when running jobs free enough CPUs, memory and GPUs on the same nodes. A node
    with idle CPUs may have no memory or GPU left.
  change:
    - Nothing is needed. `squeue --start -j {job}` estimates the start; a smaller request or a
      second partition (--partition=A,B) may start sooner.
  waiting: helps
  fields: [Partition, ReqTRES, TRES, TresPerNode, TresPerJob, ReqNodeList, Features, StartTime]
  rules: [whole-node-memory]

- name: not-yet-considered
  reason: ["None", "SchedDefer", "WaitingForScheduling"]
  sample: None
  summary: the scheduler has not looked at the job yet
  cause: A new job has no reason until the next scheduling pass reaches it. In a long queue that can
    take minutes.
  change:
    - Ask again in a minute.
  waiting: helps
  fields: [SubmitTime]

- name: waiting-for-dependency
  reason: ["Dependency"]
  sample: Dependency
  summary: the job waits for another job
  cause: It was submitted with --dependency, and that condition is not met yet.
  change:
    - Run `sbgen why` on the job that it waits for. To drop the condition,
      `scontrol update JobId={job} Dependency=`.
  waiting: helps
  fields: [Dependency]
  options: [dependency]

- name: dependency-never-satisfied
  reason: ["DependencyNeverSatisfied"]
  sample: DependencyNeverSatisfied
  summary: the job depends on an outcome that can no longer happen
  cause: Usually it waits with afterok for a job that failed or was cancelled. It stays in the queue
    until you act.
  change:
    - Run `sbgen why` on the job that it depends on. Then `scancel {job}` and submit both again, or
      let this one run anyway with `scontrol update JobId={job} Dependency=`.
    - With --kill-on-invalid-dep=yes such jobs leave the queue by themselves.
  waiting: futile
  fields: [Dependency]
  options: [dependency]

- name: waiting-for-begin-time
  reason: ["BeginTime"]
  sample: BeginTime
  summary: the job's earliest start time has not come
  cause: It was submitted with --begin, or it was requeued, after which Slurm waits about two
    minutes.
  change:
    - To let it start now, `scontrol update JobId={job} StartTime=now`.
  waiting: helps
  fields: [EligibleTime, Restarts]
  options: [begin]

- name: held-by-user
  reason: ["JobHeldUser"]
  sample: JobHeldUser
  summary: the job is on hold
  cause: It was submitted with --hold, or you or an account coordinator held it.
  change:
    - Release it with `scontrol release {job}`.
  waiting: futile
  options: [hold]

- name: held-by-administrator
  reason: ["JobHeldAdmin"]
  sample: JobHeldAdmin
  summary: an administrator, or Slurm itself, has put the job on hold
  cause: Only an administrator can lift this hold.
  change:
    - Ask the cluster's staff why job {job} is held; they release it with `scontrol release {job}`.
  waiting: futile
  fields: [AdminComment, SystemComment]

- name: held-after-failed-launch
  reason: ["JobHoldMaxRequeue", "launch?fail*", "user?env?retrieval?failed*"]
  sample: launch failed requeued held
  summary: the job could not be started on its node, and was put on hold
  cause: Slurm requeues and holds a job whose launch fails, or that has been requeued too often. The
    script has usually not run at all.
  suspects:
    - The node's prolog failed, or the node cannot reach your home folder or look up your user.
    - With --export=NONE or --get-user-env, your login files hung or took too long.
  change:
    - Try `scontrol release {job}`. If it is held again, give the staff the job id; the cause is in
      the node's slurmd log.
  waiting: futile
  fields: [Restarts, BatchHost]
  options: [export, get-user-env]

- name: held-after-requeue
  reason: ["job?requeued?in*"]
  state: ["REQUEUE_HOLD", "SPECIAL_EXIT"]
  sample: job requeued in held state
  summary: the job was put back in the queue, on hold
  cause: Someone ran `scontrol requeuehold`, or the job ended with an exit code for which the
    cluster does that.
  change:
    - Read the log of its last run, then `scontrol release {job}` or `scancel {job}`.
  waiting: futile
  fields: [ExitCode, Restarts]

- name: array-throttled
  reason: ["JobArrayTaskLimit"]
  sample: JobArrayTaskLimit
  summary: as many tasks of the array are running as its % limit allows
  cause: The number after % in --array is how many tasks may run at once.
  change:
    - To run more at once, `scontrol update JobId={job} ArrayTaskThrottle=COUNT`.
  waiting: helps
  fields: [ArrayTaskId, ArrayTaskThrottle]
  options: [array]

- name: waiting-for-licence
  reason: ["Licenses"]
  text: ["Licenses currently unavailable"]
  sample: Licenses
  summary: a licence that the job asks for is in use
  cause: Slurm counts the licences named with --licenses. Some sites model a file system as a
    licence, and take them all while it is down.
  change:
    - See who holds them with `scontrol show licenses` and `squeue -o "%i %u %W"`.
  waiting: helps
  fields: [Licenses]
  options: [licenses]

- name: partition-time-limit
  reason: ["PartitionTimeLimit"]
  text: ["Requested time limit is invalid"]
  sample: PartitionTimeLimit
  summary: the job's time limit is longer than its partition allows
  cause: Each partition has a longest time that a job may ask for. Depending on the cluster, a job
    above it is refused, or accepted and never started.
  change:
    - Lower --time or choose another partition; `sinfo -o "%P %l"` lists the limits. To change a
      waiting job, `scontrol update JobId={job} TimeLimit=TIME`.
  waiting: futile
  fields: [TimeLimit, Partition]
  options: [time, partition]
  inspect: [partition-time]
  rules: [partition-time-limit]

- name: partition-node-limit
  reason: ["PartitionNodeLimit"]
  sample: PartitionNodeLimit
  summary: the job's number of nodes is outside what its partition allows
  cause: It needs more nodes than the partition has or allows one job, or fewer than its minimum.
    Many tasks can need many nodes without --nodes. Nodes that are down can also give this reason.
  change:
    - Change --nodes or --ntasks, or choose another partition; `sinfo -o "%P %s %F"` lists the
      allowed sizes and the nodes.
  waiting: futile
  fields: [NumNodes, NumTasks, Partition]
  options: [nodes, ntasks, partition]
  inspect: [partition-size]
  rules: [partition-node-limit, too-few-nodes]

- name: partition-configuration
  reason: ["PartitionConfig"]
  text: ["Requested partition configuration not available now"]
  sample: PartitionConfig
  summary: the job asks for something that its partition does not allow or have
  cause: Slurm gives this reason when it has no more exact one. Usually the partition has too few
    CPUs or nodes for the job.
  change:
    - Compare the request with `scontrol show partition {Partition|PARTITION}`, and ask for less or
      choose another partition.
  waiting: futile
  fields: [Partition, NumNodes, NumCPUs, ReqTRES, TRES]
  inspect: [partition-size, hardware]
  rules: [fit]

- name: partition-down
  reason: ["PartitionDown", "PartitionInactive"]
  text: ["Required partition not available", "Partition in DOWN state"]
  sample: PartitionDown
  summary: the job's partition is closed
  cause: The staff have stopped it from starting or taking jobs, for maintenance or for good.
  change:
    - Look for an announcement, or choose a partition that `sinfo -s` shows as up. To move a waiting
      job, `scontrol update JobId={job} Partition=NAME`.
  waiting: may-help
  fields: [Partition]
  options: [partition]
  inspect: [partitions]

- name: memory-above-limit
  reason: ["MaxMemPerLimit"]
  sample: MaxMemPerLimit
  summary: the job asks for more memory per CPU or per node than its partition allows
  cause: The partition or the cluster sets MaxMemPerCPU or MaxMemPerNode.
  change:
    - Lower the memory, or ask for more CPUs where the limit is per CPU. See it with
      `scontrol show partition {Partition|PARTITION}`.
  waiting: futile
  fields: [MinMemoryNode, MinMemoryCPU, NumCPUs, Partition]
  options: [mem, mem-per-cpu]
  rules: [memory-above-ceiling]

- name: maintenance-ahead
  reason: ["ReqNodeNotAvail*maintenance"]
  text: ["due to maintenance reservation"]
  sample: ReqNodeNotAvail, Reserved for maintenance
  summary: the job would not end before a planned maintenance
  cause: Slurm starts a job only if its whole time limit fits before the nodes are reserved. It
    starts after the maintenance.
  change:
    - See when that begins with `scontrol show reservation`. If the work fits before it,
      `scontrol update JobId={job} TimeLimit=TIME`.
  waiting: helps
  fields: [TimeLimit, StartTime]
  options: [time]

- name: nodes-unavailable
  reason: ["ReqNodeNotAvail*", "Nodes?required?for?job?are?DOWN*", "NodeDown"]
  pattern: 'UnavailableNodes:(?<nodes>[^\s)]+)|$'
  sample: ReqNodeNotAvail, UnavailableNodes:node01
  summary: no node that could run the job is available
  cause: The nodes that would do are down, drained, reserved or taken. Slurm lists unavailable nodes
    whether or not the job needs them, so the list does not say why other nodes will not do.
  suspects:
    - The job names a node (--nodelist), or only an unavailable node has its features, GPUs or
      memory.
    - A reservation begins before the job's time limit would end.
    - Nodes that look idle are promised to a job of higher priority, or registered other GRES than
      the job asks for.
  change:
    - See why nodes are out with `sinfo -R`, the reservations with `scontrol show reservation`, and
      what each node offers with `sinfo -N -o "%N %T %G %f"`.
  waiting: may-help
  fields: [Partition, ReqNodeList, ExcNodeList, Features, TresPerNode, TresPerJob]
  options: [nodelist, constraint]
  inspect: [nodes]
  rules: [gpus-need-cons-tres, gpus-unfenced, gpus-untracked, gres-count-too-low, gres-type-mismatch,
    gres-without-device-files, gres-records-conflict, gres-cores-not-sockets, running-gres-differs,
    running-binding-differs, running-node-invalid, gpus-picked-by-nvidia-smi]

- name: constraints-impossible
  reason: ["BadConstraints"]
  sample: BadConstraints
  summary: no set of nodes can meet the job's request
  cause: Its features, CPUs, memory and GPUs do not occur together in its partition, or the nodes
    have changed since it was submitted.
  change:
    - Compare the request with `sinfo -o "%P %c %m %G %f"`, then cancel the job and submit it again.
  waiting: futile
  fields: [Partition, Features, ReqTRES, TRES, MinCPUsNode, TresPerNode]
  inspect: [hardware]
  rules: [fit]

- name: constraints-unmet-now
  reason: ["Constraints"]
  sample: Constraints
  summary: no free node has the job's features at present
  cause: Features that can change, for instance by a reboot, are not active on any free node.
  change:
    - Compare --constraint with `sinfo -o "%N %b %f"`, which lists active and possible features.
  waiting: may-help
  fields: [Features]
  options: [constraint]

- name: waiting-for-reservation
  reason: ["Reservation"]
  text: ["Requested reservation not usable now"]
  sample: Reservation
  summary: the job's reservation has not begun, or has no room
  cause: A job with --reservation runs only inside that reservation's time and nodes.
  change:
    - Compare its times with the job's time limit in `scontrol show reservation {Reservation|NAME}`.
  waiting: helps
  fields: [Reservation, TimeLimit]
  options: [reservation]

- name: reservation-gone
  reason: ["ReservationDeleted", "ReservationInvalid", "Reservation[ _]*"]
  state: ["RESV_DEL_HOLD"]
  text: ["Requested reservation is invalid", "Access denied to requested reservation"]
  sample: ReservationDeleted
  summary: the job's reservation has ended, does not exist or is not open to you
  cause: A reservation has a name, a time span and a list of users or accounts that may use it.
  change:
    - Check the name in `scontrol show reservation`, or leave out --reservation. For a waiting job,
      `scontrol update JobId={job} Reservation=` and then `scontrol release {job}`.
  waiting: futile
  fields: [Reservation, Account]
  options: [reservation, account]

- name: account-invalid-for-now
  reason: ["InvalidAccount"]
  sample: InvalidAccount
  summary: Slurm does not accept the job's account
  cause: The account was removed, or you were taken out of it, after the job was submitted. On a
    cluster with no accounting database, some releases show this for a while and then start the job.
  change:
    - List your accounts with `sacctmgr show assoc user=$USER format=Account,Partition`, then
      `scontrol update JobId={job} Account=NAME`.
  waiting: may-help
  fields: [Account]
  options: [account]

- name: not-allowed-in-partition
  reason: ["AccountNotAllowed", "QOSNotAllowed", "Job's?account?not*", "Job's?QOS?not*", "uid*not?in?group*"]
  text: ["not permitted to use this partition"]
  sample: QOSNotAllowed
  summary: the partition is not open to the job's account, QOS or group
  cause: A partition can list the accounts, QOS and Unix groups that may use it.
  change:
    - Compare the Allow and Deny lists of `scontrol show partition {Partition|PARTITION}` with
      `sacctmgr show assoc user=$USER` and `id`. Change --account, --qos or --partition, or ask for
      access.
  waiting: futile
  fields: [Partition, Account, QOS]
  options: [partition, account, qos]
  rules: [partition-access]

- name: node-being-prepared
  reason: ["Prolog"]
  state: ["CONFIGURING", "POWER_UP_NODE"]
  sample: Prolog
  summary: the job has its nodes, which are being prepared
  cause: They are booting, or running the site's prolog script.
  change:
    - If this lasts more than a quarter of an hour, tell the staff the job id.
  waiting: helps
  fields: [NodeList]

- name: cleaning-up
  reason: ["Cleaning"]
  state: ["COMPLETING", "STAGE_OUT", "SIGNALING", "RESIZING"]
  sample: Cleaning
  summary: Slurm is finishing a change to the job, or cleaning up after its last run
  cause: Processes are being ended, files staged out or the epilog run. A process that hangs on a
    file system can keep a job here.
  change:
    - If this lasts more than a few minutes, tell the staff the job id; scancel will not speed it up.
  waiting: helps
  weak: true
  fields: [NodeList]

- name: waiting-for-burst-buffer
  reason: ["BurstBufferResources", "BurstBufferStageIn"]
  text: ["Waiting for burst buffer"]
  sample: BurstBufferStageIn
  summary: the job waits for its burst buffer
  cause: The fast storage that it asks for is in use, or its files are still being copied there.
  change:
    - Follow it with `scontrol show burst`.
  waiting: helps
  fields: [BurstBuffer, BurstBufferState]

- name: burst-buffer-failed
  reason: ["BurstBufferOperation", "burst_buffer/*"]
  text: ["Burst Buffer permission denied", "Burst Buffer resource limit", "Burst Buffer request invalid"]
  sample: BurstBufferOperation
  summary: the job's burst buffer could not be set up
  cause: The request is malformed, too large or not allowed, or copying its files failed.
  change:
    - Check the sizes and paths in the script's burst buffer lines against `scontrol show burst`.
  waiting: futile
  fields: [BurstBuffer, SystemComment]

- name: waiting-for-power
  reason: ["PowerNotAvail", "PowerReserved", "MaxPoweredUpNodes"]
  text: ["Max powered up nodes reached"]
  sample: MaxPoweredUpNodes
  summary: starting the job would take the cluster over its power limit
  cause: The site caps the power drawn, or the number of nodes that are switched on.
  change:
    - Nothing is needed. A job with fewer nodes may start sooner.
  waiting: helps

- name: waiting-for-channels
  reason: ["MpiPortsBusy", "NvidiaImexChannels"]
  text: ["Required ports are in use"]
  sample: MpiPortsBusy
  summary: the network ports or GPU channels that the job needs are in use
  cause: Slurm hands out a fixed number of MPI ports and NVIDIA IMEX channels, and other jobs hold
    them.
  change:
    - Nothing is needed. If it happens often, the staff can configure more.
  waiting: helps

- name: waiting-for-federation
  reason: ["FedJobLock"]
  state: ["REQUEUE_FED", "REVOKED"]
  sample: FedJobLock
  summary: the clusters of a federation are settling which of them runs the job
  cause: A federated job is queued on several clusters, and withdrawn from the rest when one starts
    it.
  change:
    - See where it is with `squeue --federation -j {job}`.
  waiting: helps

- name: system-failure
  reason: ["SystemFailure", "FrontEndDown", "BlockFreeAction", "BlockMaxError"]
  text: ["Slurm internal error"]
  sample: SystemFailure
  summary: a part of the cluster that the job needs is out of order
  cause: Slurm, the network, a file system or a front-end node has failed. The script is not at fault.
  change:
    - Tell the cluster's staff the job id and the time.
  waiting: may-help
