# What sbatch, salloc and srun say when they refuse a job.
- name: invalid-account
  text: ["Invalid account or account/partition"]
  sample: "salloc: error: Job submit/allocate failed: Invalid account or account/partition combination specified"
  summary: your user is not set up with this account, or not for this partition
  cause: Slurm needs an association, which is an entry for your user in an account. The account's name
    is wrong, you have no default account, or yours has not been set up yet or has expired.
  change:
    - List yours with `sacctmgr show assoc user=$USER format=Account%30,Partition`, and name one with
      --account. If the list is empty, ask the cluster's staff to set up your account.
  waiting: futile
  options: [account, partition]

- name: invalid-qos
  text: ["Invalid qos specification"]
  reason: ["InvalidQOS"]
  sample: "sbatch: error: Batch job submission failed: Invalid qos specification"
  summary: the QOS does not exist, or is not open to your account or this partition
  cause: A QOS is a named set of limits and priorities. Each account and partition allows only some.
  change:
    - List yours with `sacctmgr show assoc user=$USER format=Account,QOS%60`, and name one with --qos.
  waiting: futile
  fields: [QOS, Account, Partition]
  options: [qos, account, partition]
  rules: [unknown-qos, partition-access]

- name: invalid-partition
  text: ["nvalid partition name specified", "invalid partition specified", "No partition specified or system default"]
  sample: "sbatch: error: invalid partition specified: gpus"
  summary: the job names no partition that this cluster has
  cause: Names differ from cluster to cluster, and letter case counts. Where no partition is the
    default, every job must name one. SBATCH_PARTITION in your environment beats the script.
  change:
    - Give --partition one of the names that `sinfo -s` lists.
  waiting: futile
  options: [partition]
  inspect: [partitions]
  rules: [unknown-partition]

- name: invalid-gres
  text: ["Invalid generic resource (gres)", "Invalid Trackable RESource", "Invalid TRES specification"]
  pattern: '^(?!.*Unable to create step)'
  sample: "srun: error: Unable to allocate resources: Invalid generic resource (gres) specification"
  summary: the running controller does not know the GRES that the job asks for
  cause: A GRES is a generic resource such as a GPU, written NAME[:TYPE]:COUNT. The message does not
    say whether the request or the cluster is at fault.
  suspects:
    - The name or type is misspelt, or the count is missing or malformed.
    - slurm.conf lacks the name in GresTypes, or slurmctld was not restarted after it was added.
  change:
    - See what the controller has with `sinfo -N -o "%N %G"`. If that shows (null) for GPU nodes, the
      staff can save it beside slurm.conf and run `sbgen cluster check`.
  waiting: futile
  options: [gres, gpus, gpus-per-node, gpus-per-task]
  inspect: [gres]
  rules: [invalid-gres, unknown-gres, unknown-gpu-type, gres-not-offered, geometry, gres-not-declared,
    gres-declared-unused, gres-devices-ignored, gres-type-dropped, running-gres-differs]

- name: gres-given-twice
  text: ["Duplicate generic resource", "with and without type identification"]
  sample: "sbatch: error: Invalid GRES specification (with and without type identification)"
  summary: the job asks for the same GRES in two ways that do not agree
  cause: One option names a type and another does not, or one list names the GRES twice.
  change:
    - Keep one GPU option, or give all of them the same type.
  waiting: futile
  options: [gres, gpus, gpus-per-node, gpus-per-task]
  rules: [geometry]

- name: gres-option-unsupported
  text: ["unsupported by configured SelectType"]
  sample: "sbatch: error: Batch job submission failed: Requested GRES option unsupported by configured SelectType plugin"
  summary: this cluster does not support the --gpus family of options
  cause: They need SelectType=select/cons_tres, and the cluster uses another.
  change:
    - Write --gres=gpu:COUNT, which is a count for each node, and drop --cpus-per-gpu and --mem-per-gpu.
  waiting: futile
  options: [gpus, gpus-per-node, gpus-per-task, cpus-per-gpu, mem-per-gpu]
  rules: [needs-cons-tres]

- name: no-such-node
  text: ["Requested node configuration is not available", "CPU count per node can not be satisfied"]
  pattern: '^(?!.*Unable to create step)'
  sample: "sbatch: error: Batch job submission failed: Requested node configuration is not available"
  summary: no node of the partition has all that the job asks of one node
  cause: The CPUs, memory, GPUs and features must be found together. The answer would be the same on
    an idle cluster.
  change:
    - Compare the request with `sinfo -o "%P %c %m %G %f"`. Ask for less per node, or name the
      partition that has such nodes.
  waiting: futile
  options: [partition, cpus-per-task, ntasks-per-node, mem, mem-per-cpu, gres, gpus, constraint]
  inspect: [hardware]
  rules: [geometry, fit, gres-type-dropped, gres-devices-ignored, node-cpus-unset]

- name: memory-unsatisfiable
  text: ["Memory specification can not be satisfied", "Memory required by task is not available"]
  pattern: '^(?!.*Unable to create step)'
  sample: "sbatch: error: Memory specification can not be satisfied"
  summary: the job asks for more memory than a node of the partition offers
  cause: Slurm offers a node's configured RealMemory, which is less than its nominal size, and 1 MB
    if the staff have not set it.
  change:
    - Ask for no more than `sinfo -o "%P %m"` shows, in megabytes, or use a partition with larger nodes.
  waiting: futile
  options: [partition, mem, mem-per-cpu, mem-per-gpu]
  inspect: [hardware]
  hides: [no-such-node]
  rules: [too-much-memory, memory-above-ceiling, node-memory-unset, node-memory-unit]

- name: too-many-cpus
  text: ["More processors requested than permitted", "CPU count specification invalid", "Task count specification invalid"]
  pattern: '^(?!.*Unable to create step)'
  sample: "sbatch: error: Batch job submission failed: More processors requested than permitted"
  summary: the job's tasks need more CPUs than its nodes or its partition have
  cause: A job needs --ntasks times --cpus-per-task CPUs, within the nodes that it may use.
  change:
    - Lower one of the two, or allow more nodes.
  waiting: futile
  options: [partition, nodes, ntasks, ntasks-per-node, cpus-per-task]
  inspect: [hardware]
  rules: [geometry, fit]

- name: invalid-node-count
  text: ["Node count specification invalid", "invalid number of nodes"]
  sample: "sbatch: error: Batch job submission failed: Node count specification invalid"
  summary: the job's number of nodes is impossible
  cause: It is outside the partition's limits, or contradicts the counts of tasks or GPUs or the list
    of nodes.
  change:
    - Check --nodes against `sinfo -o "%P %s %D"` and against the other counts.
  waiting: futile
  options: [partition, nodes, ntasks, nodelist]
  inspect: [partition-size]
  rules: [geometry, fit]

- name: invalid-node-name
  text: ["Invalid node name specified", "Requested nodes not in this partition", "is also in the excluded list"]
  sample: "sbatch: error: Batch job submission failed: Invalid node name specified"
  summary: a node that the job names does not exist, is excluded or is in another partition
  cause: The names in --nodelist and --exclude must be nodes of this cluster, and those in --nodelist
    must be in the job's partition.
  change:
    - Check them against `sinfo -o "%P %N"`.
  waiting: futile
  options: [nodelist, exclude, partition]
  rules: [unknown-node, nodes-ruled-out]

- name: invalid-feature
  text: ["Invalid feature specification", "Invalid preferred feature", "not a subset of --constraint"]
  sample: "sbatch: error: Batch job submission failed: Invalid feature specification"
  summary: the job asks for a node feature that the cluster does not have
  cause: Features are labels that each site chooses for itself, and letter case counts.
  change:
    - Use those that `sinfo -o "%N %f"` lists, or leave out --constraint.
  waiting: futile
  options: [constraint, prefer]
  rules: [invalid-constraint, unknown-feature]

- name: invalid-licence
  text: ["Invalid license specification"]
  sample: "sbatch: error: Batch job submission failed: Invalid license specification"
  summary: the job asks for a licence that the cluster lacks, or for more than it has
  cause: Slurm knows only the licences that the staff have configured.
  change:
    - Compare --licenses with `scontrol show licenses`.
  waiting: futile
  options: [licenses]
  rules: [licence-unavailable]

- name: invalid-array
  text: ["Invalid job array specification"]
  sample: "sbatch: error: Batch job submission failed: Invalid job array specification"
  summary: the array's indices are malformed or too high
  cause: 'The highest index must be below the cluster''s MaxArraySize, 1001 by default, however few
    tasks there are. Variables are not expanded in #SBATCH lines.'
  change:
    - See the limit with `scontrol show config | grep -i array`. Start at 0 and add an offset in the
      script, or split the array.
  waiting: futile
  options: [array]
  rules: [invalid-array, array-too-large, variable-in-directive]

- name: invalid-dependency
  text: ["Job dependency problem", "Circular job dependency"]
  sample: "sbatch: error: Batch job submission failed: Job dependency problem"
  summary: the dependency is malformed, or names a job that Slurm no longer knows
  cause: Slurm forgets a job a few minutes after it ends. Often the id was taken from sbatch's whole
    sentence, "Submitted batch job 123", or is empty.
  change:
    - Take the id with `id=$(sbatch --parsable first.sh)`, and write `--dependency=afterok:$id` on the
      command line.
  waiting: futile
  options: [dependency]
  rules: [invalid-dependency, dependency-on-sentence]

- name: memory-options-conflict
  text: ["--mem-per-gpu are mutually exclusive"]
  sample: "sbatch: fatal: --mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive."
  summary: the job asks for memory in more than one way
  cause: Only one of --mem, --mem-per-cpu and --mem-per-gpu may be given.
  change:
    - Keep one of them. If you gave only one, a site's wrapper or default adds the other.
  waiting: futile
  options: [mem, mem-per-cpu, mem-per-gpu]
  rules: [conflicting-memory-options, step-memory-options-clash]

- name: memory-default-conflict
  text: ["--mem and --mem-per-cpu are mutually exclusive"]
  sample: "srun: error: --mem and --mem-per-cpu are mutually exclusive"
  summary: two memory options met, which is harmless if one is the site's default
  cause: Some sites give salloc a default memory option, which meets yours when the shell starts. The
    session then carries on.
  change:
    - Ignore it if the job or shell started. If you wrote both options yourself, keep one.
  waiting: irrelevant
  options: [mem, mem-per-cpu]
  rules: [conflicting-memory-options, step-memory-options-clash]

- name: options-conflict
  text: ["mutually exclusive", "please use one or the other", " is incompatible with --"]
  pattern: '^(?!.*(?:--mem\b|SLURM_MEM_PER))(?=.*(?:sbatch|srun|salloc): )'
  sample: "sbatch: fatal: --gpus-per-task is mutually exclusive with --ntasks-per-gpu and SLURM_NTASKS_PER_GPU"
  summary: two options were given that exclude each other
  cause: One of them may come from the environment; srun inherits the job's options as SLURM_ variables.
  change:
    - Keep one of the options that the message names, or unset its variable.
  waiting: futile
  rules: [syntax, geometry, steps]

- name: unknown-option
  text: ["unrecognized option", "invalid option -- ", "is ambiguous", "requires an argument", "allow an argument"]
  pattern: '(?<command>sbatch|srun|salloc): (?:unrecognized |invalid )?option'
  sample: "sbatch: unrecognized option '--gpu-per-node=2'"
  summary: "{command} does not understand one of its options"
  cause: It is misspelt, lacks its value, or belongs to another command, release or site.
  change:
    - Check it with `sbgen lint SCRIPT`, or against `{command} --help`.
  waiting: futile
  rules: [syntax, steps]

- name: invalid-option-value
  text: ["error: Invalid --", "error: Invalid numeric value", "error: invalid number of", "Invalid time specification", "Invalid time limit specification", "Invalid time-min specification", "is not a valid node count", "Invalid wckey"]
  pattern: '^(?!.*number of nodes)(?=.*(?:sbatch|srun|salloc): )'
  sample: "sbatch: error: Invalid --time specification"
  summary: an option's value is not in the form that Slurm wants
  cause: 'Times are written D-HH:MM:SS, and sizes as whole numbers such as 1500M. Variables are not
    expanded in #SBATCH lines, and an unset one leaves an empty value elsewhere.'
  change:
    - '`sbgen lint --fix SCRIPT` finds the value, and repairs it where the intent is clear.'
  waiting: futile
  rules: [syntax, steps]

- name: invalid-directive
  text: ["Invalid directive found in batch script", "sbatch: fatal: line ", "Unmatched `"]
  pattern: 'Invalid directive|line \d+: Un'
  sample: "sbatch: error: Invalid directive found in batch script: 4"
  summary: 'an #SBATCH line holds a word that is not an option'
  cause: 'Usual causes are a space around =, a dash that a word processor changed, an unclosed quote or
    a comment without its own #.'
  change:
    - '`sbgen lint --fix SCRIPT` finds the place, and repairs it where the intent is clear.'
  waiting: futile
  rules: [syntax]

- name: not-a-script
  text: ["does not look like a batch script", "Batch script is empty", "contains only whitespace", "contain a NULL character"]
  sample: "sbatch: error: This does not look like a batch script.  The first"
  summary: 'the file is not a script that starts with #!'
  cause: Its very first bytes must be `#!`, with no blank line or byte-order mark before them, and it
    must be plain text.
  change:
    - Make `#!/bin/bash` the first line. To run a program directly, use `sbatch --wrap 'COMMAND'`.
  waiting: futile
  rules: [syntax]

- name: dos-line-ends
  text: ["contains DOS line breaks", "^M: bad interpreter", "r': command not found"]
  pattern: 'DOS line|\^M: bad|\\r.: command not found'
  sample: 'sbatch: error: Batch script contains DOS line breaks (\r\n)'
  summary: the script has Windows line ends
  cause: Each line ends in a carriage return, which Linux takes as part of the last word.
  change:
    - Convert it with `sbgen lint --fix SCRIPT` or `dos2unix SCRIPT`.
  waiting: futile
  hides: [command-not-found]

- name: script-not-found
  text: ["sbatch: error: Unable to open file"]
  pattern: 'Unable to open file (?<file>\S*)'
  sample: "sbatch: error: Unable to open file job.sh"
  summary: sbatch cannot read the script {file}
  cause: It takes the first word that is not an option as the script, so an option's stray value can
    end up there.
  change:
    - Check the path, and that no option has a space around its = sign.
  waiting: futile

- name: time-limit-required
  text: ["Time limit specification required"]
  sample: "sbatch: error: Batch job submission failed: Time limit specification required, but not provided"
  summary: this cluster wants every job to state its time limit
  cause: The job has no --time, or its line comes after the script's first command and is ignored.
  change:
    - Add `#SBATCH --time=HH:MM:SS` near the top of the script.
  waiting: futile
  rules: [header]

- name: refused-by-site
  text: ["failed: Unspecified error", "resources: Unspecified error", "failed: Access/permission denied", "resources: Access/permission denied", "cli_filter plugin terminated"]
  sample: "sbatch: error: Batch job submission failed: Unspecified error"
  summary: a rule of this site refused the job
  cause: Sites check jobs with filters of their own, which usually print their reason just above this
    line. A partition may also be closed to you, or to this login node.
  change:
    - Read the lines above it, and the site's rules for the partition.
  waiting: futile
  weak: true

- name: queue-full
  text: ["MaxJobCount limit reached", "queue full, sleeping", "temporarily unable to accept job", "System submissions disabled", "Rate limit exceeded, please retry"]
  sample: "sbatch: error: Slurm temporarily unable to accept job, sleeping and retrying"
  summary: the controller is taking no more jobs or requests for now
  cause: The queue is full, submissions are switched off, or you have sent too many requests. Every
    task of an array counts as a job.
  change:
    - Try again later. Put many small jobs into one array, and do not call squeue in a tight loop.
  waiting: helps

- name: nodes-busy
  text: ["Immediate execution impossible", "resources: Requested nodes are busy", "Job can not start immediately"]
  sample: "srun: error: Unable to allocate resources: Requested nodes are busy"
  summary: the job was told not to wait, and could not start at once
  cause: With --immediate, Slurm gives up instead of queueing the job.
  change:
    - Leave out --immediate, or try again later.
  waiting: helps

- name: required-node-unavailable
  text: ["Required node not available"]
  sample: "srun: Required node not available (down, drained or reserved)"
  summary: the nodes that could run the job are down, drained or reserved
  cause: The job is queued until one returns. A coming maintenance has this effect on jobs that would
    not end before it.
  change:
    - See why with `sinfo -R` and `scontrol show reservation`. Try a shorter --time, or drop --nodelist.
  waiting: may-help
  options: [nodelist, time]
  rules: [gres-count-too-low, gres-type-mismatch, gres-without-device-files, gres-records-conflict,
    gres-cores-not-sockets, running-node-invalid]

- name: queued
  text: ["queued and waiting for resources"]
  pattern: 'job (?<job>\d+) queued'
  sample: "srun: job 4242 queued and waiting for resources"
  summary: the job had to wait in the queue
  cause: srun and salloc say this whenever a job cannot start at once.
  change:
    - While it waits, `sbgen why {job}` gives the reason.
  waiting: irrelevant
  weak: true

- name: controller-unreachable
  text: ["Unable to contact slurm controller", "Socket timed out on send/recv", "controller in standby mode", "Zero Bytes were transmitted"]
  sample: "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation"
  summary: Slurm's controller, or a node, did not answer
  cause: It is down, restarting or overloaded. A submission that timed out may still have gone through.
  change:
    - Check with `scontrol ping`, and look in `squeue --me` before you submit again.
  waiting: may-help

- name: authentication-failed
  text: ["Protocol authentication error", "Invalid authentication credential", "Munge encode failed", "Munge decode failed", "Invalid job credential", "Job credential expired", "Incompatible versions of client and server"]
  sample: "sbatch: error: Munge encode failed: Failed to access \"/run/munge/munge.socket.2\""
  summary: this machine and the rest of the cluster do not trust or understand each other
  cause: The script is not at fault.
  suspects:
    - munged is not running here, or its key differs.
    - The machines' clocks, user ids or Slurm releases differ.
    - The command ran in a container, or came from an environment with its own Slurm.
  change:
    - Check `which sbatch srun`; otherwise tell the staff the machine and the time.
  waiting: may-help

- name: configuration-unreadable
  text: ["Unable to process configuration file", "Could not establish a configuration source", "Parsing error at unrecognized key", "Parse error in file"]
  pattern: 'configuration (?:file|source)|unrecognized key|\.conf line'
  sample: "sbatch: fatal: Unable to process configuration file"
  summary: Slurm cannot find or read its own configuration
  cause: slurm.conf is missing or malformed, or is written for another release than this command's.
  change:
    - Check SLURM_CONF and `which sbatch`. `sbgen cluster check` finds a faulty line.
  waiting: futile
  rules: [conf-syntax, conf-unknown-key, conf-removed-key, conf-key-too-new, conf-invalid-value,
    conf-missing-key, preemption-mismatch, settings-conflict]

- name: unknown-job
  text: ["Invalid job id specified", "Expired or invalid job", "Unable to confirm allocation"]
  sample: "srun: error: Unable to confirm allocation for job 4242: Invalid job id specified"
  summary: the controller does not know that job, or no longer does
  cause: It forgets a job a few minutes after its end. A shell or tmux session that was started in a
    job keeps the old SLURM_JOB_ID, and srun then looks for that job.
  change:
    - Run `unset SLURM_JOB_ID SLURM_JOBID`, or open a new shell. For a finished job, use `sacct -j`.
  waiting: futile

- name: node-registration-invalid
  text: ["count reported lower than configured", "count too low (", "Low RealMemory", "Low socket*core*thread", "match socket boundaries", "Ignoring file-less GPU"]
  sample: "error: Setting node gpu01 state to INVAL with reason:gres/gpu count reported lower than configured (0 < 4)"
  summary: a node reports other hardware than slurm.conf gives it, and takes no jobs
  cause: The files disagree with each other or with the machine, or a card or memory module has failed.
    A GPU type that differs between slurm.conf and gres.conf also reads as too low a count.
  change:
    - Run `sbgen cluster check`, and `slurmd -C` and `slurmd -G` on the node. After the repair, restart
      slurmd and run `scontrol update NodeName=NODE State=RESUME`.
  waiting: futile
  rules: [gres-count-too-low, gres-type-mismatch, gres-without-device-files, gres-cores-not-sockets,
    node-topology-mismatch, node-memory-unit]
