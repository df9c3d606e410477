# What usually lies behind an error that is only quoted. The first hint that fits the quote is used.
- name: hint-syntax
  kind: hint
  pattern: 'SyntaxError|IndentationError|TabError|ParseError|Error(?: in (?:parse|source).*)?: .*unexpected (?:symbol|input|end of|string|numeric|[\''"])|Invalid expression|syntax error|Invalid use of operator'
  sample: "IndentationError: unexpected indent"
  cause: The code has a syntax error at that place, such as wrong indentation or a missing bracket
    or quote. If the script builds the code from variables, one of them may be empty.

- name: hint-slurm-refused
  kind: hint
  pattern: '^(?!.*slurm_script).*(?:\bsbatch\b.*(?:fail|error|returned)|(?:fail|error|unable|could not|cannot).*(?:\bsbatch\b|submit(?:ting)? (?:\w+ ){0,2}job))'
  any_case: true
  sample: "RuntimeError: could not submit the job"
  cause: The program submits jobs itself, and sbatch refused one or could not be run.
  change:
    - Submit the script that it wrote by hand, to see Slurm's reason. Check the partition, account,
      time and memory in the program's configuration.

- name: hint-slurm-output-unexpected
  kind: hint
  pattern: '(?:pars|extract|read|determine|get)\w* (?:\w+ ){0,3}(?:job.?id|job status|squeue|sacct|scontrol|sinfo)|literal for int.*(?:Submitted| on cluster|sbatch|\d[_;+]\w|\d[KMGT]\b)'
  any_case: true
  sample: "ValueError: Could not parse job id from submission command output"
  cause: The program could not read the output of a Slurm command. Its format differs between
    versions and sites, and a site's own messages can be mixed in.
  change:
    - Run that command by hand and compare. Update the program, and unset variables such as
      SQUEUE_FORMAT and SACCT_FORMAT.

- name: hint-mpi-feature-missing
  kind: hint
  any_case: true
  pattern: 'MPI.* not implemented|MPI_ERR_UNSUPPORTED'
  sample: "Function MPID_Comm_spawn_multiple not implemented"
  cause: This MPI library, or this way to start it, does not support that function.
  change:
    - Try another MPI library, or start the program with mpirun.

- name: hint-mpi-limit
  kind: hint
  pattern: 'Invalid tag|MPI_ERR_TAG|Too many communicators|MPI_ERR_COUNT|(?:Negative|Invalid) count'
  sample: "Fatal error in PMPI_Comm_dup: Too many communicators"
  cause: 'The program exceeds a limit of this MPI library: on tags, on communicators, or on a count
    of 2 billion items.'
  change:
    - Try another MPI library, or another number of ranks.

- name: hint-mpi-ranks-disagree
  kind: hint
  pattern: 'MPI_ERR_(?:TRUNCATE|RANK|ROOT)|Message truncated|Invalid (?:rank|root)'
  sample: "MPI_ERR_TRUNCATE: message truncated"
  cause: The ranks disagree about the size of a message, or about how many ranks there are. Often
    the number of tasks does not fit the input.

- name: hint-variable-not-set
  kind: hint
  pattern: '(?i:environment(?:al)? variable|env var).*(?i:not |un|must|missing|empty|requir)|(?i:not set|missing|undefined env var|please set|must set|need to set).*(?i:environment(?:al)? variable)|\b[A-Z]{2,}[A-Z0-9_]*_[A-Z0-9]+\W* (?:is |was )?(?:not (?:set|defined)|undefined|must be set)|(?i:undefined env)|illegal variable|(?i:please) set \$?[A-Z]{2,}_'
  sample: "ERROR: the environment variable BASIS_PATH is not set"
  cause: The job's environment lacks a variable. A job does not read ~/.bashrc, and a program sees
    only variables that were exported.
  change:
    - Export it in the script, or load the module or source the set-up file that sets it.

- name: hint-dependency-missing
  kind: hint
  pattern: 'not installed|installed IO backends|not appear to be installed|No executable found|\blatex could not be found|(?:please|need to|must|pip|conda) install|(?:could ?n.t|could not|cannot|can.t|unable to|failed to) (?:find|locate|import|load) (?:\S+ ){0,3}(?:executable|binary|program|package|module|library|plugin)|(?:executable|binary|program|package|library|plugin|dependenc\w+)\b.{0,60} (?:not (?:be )?found|missing|not available)|missing (?:\w+ )?(?:dependenc|package)|requires the \S+ (?:library|package)|ImportError'
  any_case: true
  sample: "ImportError: Using this option requires Accelerate: pip install accelerate"
  cause: A program or package that this one needs is missing from the job's environment, or has the
    wrong version.
  change:
    - Install it on the login node. Load its module or activate its environment in the script.

- name: hint-gpu-missing
  kind: hint
  pattern: 'Invalid CUDA|not available on CPU|only be used on CUDA|GetDeviceCount|requires? (?:a |an NVIDIA )?(?:gpu|cuda device)|\bno (?:\w+ ){0,2}(?:gpus?|cuda)\b|(?:gpus?|cuda)\b.{0,40}(?:not (?:be )?(?:available|found|detected)|unavailable)|(?:cannot|can.t|could not|unable to|failed to) (?:find|detect|get|query|open) (?:\w+ ){0,3}(?:gpu|cuda)'
  any_case: true
  sample: "ERROR: Could not find a usable GPU"
  cause: The program finds no GPU that it can use. A job sees only the GPUs that it asked for.
  change:
    - Ask for one with --gres=gpu:1, and check with `nvidia-smi -L` in the job. A container needs
      --nv.

- name: hint-one-process
  kind: hint
  any_case: true
  pattern: '\b(?:for|with|only|on) (?:1|one|a single) (?:MPI )?(?:process(?:es|or)?|rank|task)\b|(?:at least|exactly) (?:2|two) (?:MPI )?(?:proc|rank|task)'
  sample: "This test needs at least 2 processes"
  cause: The program sees only one MPI rank. The job has one task, no launcher was used, or srun and
    the MPI library do not fit (PMI), so each rank runs alone.
  change:
    - Ask for the ranks with --ntasks, and start them with srun or mpirun. Try `srun --mpi=pmix` and
      `srun --mpi=pmi2`.

- name: hint-parallel-layout
  kind: hint
  pattern: 'n_jobs == 0|\b(?:n_?procs?|npes|ntasks|ranks|processors|processes|n?cores|cpus|threads|world.size|npools?|pes)\b.*(?:must|divis|multiple of|match|equal|exceed|too (?:many|few)|greater|larger|less than|!=)|(?:requires? (?:exactly|at least) \d+|too (?:many|few)|not enough|more|invalid number of) (?:\w+ )?(?:ranks|processors|processes|cores|cpus|threads|tasks)\b'
  any_case: true
  sample: "ERROR: nproc must be a multiple of the number of images"
  cause: The number of tasks or threads does not fit the program's own settings or its input.
  change:
    - Make --ntasks and --cpus-per-task agree with those settings.

- name: hint-size-absurd
  kind: hint
  any_case: true
  pattern: 'length_error|bad_array_new_length|NegativeArraySize|negative dimensions'
  sample: "std::length_error"
  cause: The program asked for a negative or huge amount of memory. Usually a size was read from bad
    input, or overflowed.

- name: hint-workflow-syntax
  kind: hint
  any_case: true
  pattern: 'Script compilation|DSL ?[12]\b|Config parsing|parse config file|configuration profile'
  sample: "ERROR ~ Script compilation error"
  cause: The workflow or its configuration has a syntax error or an unknown name, or was written for
    another version of Nextflow.
  change:
    - Choose the version with NXF_VER.

- name: hint-git-owner
  kind: hint
  any_case: true
  pattern: 'dubious ownership'
  sample: "fatal: detected dubious ownership in repository"
  cause: Git refuses a repository whose owner is another user.
  change:
    - Add it to safe.directory in your Git configuration.

- name: hint-write-protected
  kind: hint
  any_case: true
  pattern: 'Write-protected|ProtectedOutput'
  sample: "Write-protected output files for rule a"
  cause: An earlier run left output that you have no permission to replace.

- name: hint-link-loop
  kind: hint
  any_case: true
  pattern: 'levels of symbolic links'
  sample: "Too many levels of symbolic links"
  cause: A symbolic link points to itself, or an automounted directory is not visible in the
    container.

- name: hint-server-not-ready
  kind: hint
  any_case: true
  pattern: 'server.*(?:fail\w* to (?:start|become)|not (?:ready|start|become)|never became)'
  sample: "ERROR: the server failed to start within 600 seconds"
  cause: A server that the job starts was not ready in time. It crashed, or loads slowly from the
    shared file system.
  change:
    - Read the server's own log, and wait longer for it.

- name: hint-fork-unsafe
  kind: hint
  any_case: true
  pattern: 'fork\(\).*unsafe'
  sample: "fork() called from a process already using GNU OpenMP, this is unsafe."
  cause: The program forks workers after it has started threads.
  change:
    - Start the workers with the `spawn` method.

- name: hint-memory
  kind: hint
  any_case: true
  pattern: '\bOOM\b|(?:requested|required|needs?|unable to map)\b.{0,40}\b(?:memory|RAM)\b|\b(?:memory|RAM)\b.{0,40}(?:exceed|too (?:small|low)|not enough)'
  sample: "ERROR: Requested memory 64G exceeds the limit"
  cause: The program needs more memory than it has, or than its own setting allows.
  change:
    - Raise --mem, and make the program's memory setting fit it.

- name: hint-helper-died
  kind: hint
  any_case: true
  pattern: '\b(?:died|was killed|terminated unexpectedly|exited unexpectedly)\W*$'
  sample: "Error: Prefilter died"
  cause: A process that the program started has crashed or was killed. Most often it ran out of
    memory, and sometimes of disk space.
  change:
    - Check for OUT_OF_MEMORY with sacct.

- name: hint-download-failed
  kind: hint
  any_case: true
  pattern: '(?:fail\w*|unable|could not|cannot|error)(?: to| while)? (?:download|fetch|clone|pull)|Plugin with id \S+ not found'
  sample: "error: Failed to download the index"
  cause: A download failed. Compute nodes often have no internet access.
  change:
    - Download it on the login node, before the job.

- name: hint-timeout
  kind: hint
  pattern: 'timed? ?out|deadline exceeded'
  any_case: true
  sample: "TimeoutError: no answer after 60 s"
  cause: The program waited too long for another process, a server or a file. That process may have
    died or be still in the queue, or the network or the shared file system may be slow.
  change:
    - Check that the other side started and can be reached. If it is only slow, raise the program's
      timeout.

- name: hint-unphysical
  kind: hint
  any_case: true
  pattern: 'bad state|neighbor list overflow|excessive distortion|balance ?(?:check|error)|conservation|divergence|(?:un|non-?)physical|negative (?:layer |cell )?(?:density|pressure|temperature|thickness|volume|mass|energy)|\bCFL\b|courant|diverg(?:ed|ing)|unstable|instabilit|bl[eo]w(?:ing|n)?.up'
  sample: "ERROR: negative density in cell 7"
  cause: The simulation has reached values that are not physical, so it is numerically unstable.
    More memory or CPUs do not change that.
  change:
    - Use a smaller time step. Check the initial state and the boundary conditions.

- name: hint-matrix-singular
  kind: hint
  pattern: 'singular(?!ity)|positive.definite|cholesky|linear(?:ly)? dependen|zero pivot|\b[pdz]{1,2}(?:hegv|potrf|sygv|syev|heev|getrf)|LinAlgError|not invertible|(?:SVD|Eigenvalues) did not|subspace rotation|diagonaliz'
  any_case: true
  sample: "LinAlgError: Matrix is not positive definite"
  cause: A matrix is singular or badly conditioned, so this is a numerical problem. It comes from
    the input, such as repeated or constant data, or atoms that are too close.
  change:
    - Check the input. Try another solver, or fewer ranks.

- name: hint-not-a-number
  kind: hint
  pattern: '\b(?:NaNs?|nans?|NAs?|[Ii]nfs?)\b|missing values?|(?:non-?|in|be )finite|infinity'
  sample: "Error in if (x > 0) : missing value where TRUE/FALSE needed"
  cause: A value is missing (NA or NaN) or infinite. The input has gaps, an argument or variable of
    the job is not set, or the calculation has diverged.
  change:
    - Print the job's arguments, and look for missing values in the input.

- name: hint-division-by-zero
  kind: hint
  any_case: true
  pattern: '(?:division|modulo) by zero|DivideError|/ by zero'
  sample: "ZeroDivisionError: division by zero"
  cause: A count is zero. Often the data is empty, because a path matched no files or a filter
    removed everything. Or the program counts GPUs or tasks, and the job has none.

- name: hint-empty-data
  kind: hint
  pattern: '(?<!not )(?<!not an )\bempty\b|zero.size|length (?:zero|0)\b|zero length|size 0\b|\b0 (?:samples?|rows?|reads|records|sequences|elements|\(non-NA\))|num_samples=0|n_samples=0|\bno (?:\w+ ){0,2}(?:objects|data|samples|reads|sequences|records|rows|variants|cells|images|particles|entries|contigs|files)\b|at least one (?:array|element)|has 0\b|StopIteration|got 0\)'
  any_case: true
  sample: "ValueError: No objects to concatenate"
  cause: The data is empty at this point. Often a path or pattern matched no files, a filter removed
    everything, or an earlier step failed and wrote nothing.
  change:
    - Check that the input files exist in the job and are not empty.

- name: hint-shapes-differ
  kind: hint
  pattern: 'shapes?\b|to match target|conflicting (?:dimension )?sizes|array extent|\bto have \d+ channels|too many indices|Dimension out of range|size mismatch|sizes? of tensors?|must match the size|broadcast|non-conformable|differing number|DimensionMismatch|dimensions?\b.*(?:match|agree|must|differ|incorrect)|number of dimensions|same (?:length|size)|lengths?\b.*(?:match|differ)|incompatible sizes|replacement has|equal size'
  any_case: true
  sample: "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x64 and 32x10)"
  cause: Two arrays have sizes (shapes) that do not match. The data does not fit the settings or the
    model, or two inputs do not belong together.
  change:
    - Compare the sizes in the message with your input and configuration.

- name: hint-index-out-of-range
  kind: hint
  pattern: 'IndexError|BoundsError|OutOfBounds|out.of.(?:range|bounds)|Index exceeds|(?:than the (?:upper|lower)|above upper|below lower) bound|values to unpack'
  any_case: true
  sample: "IndexError: list index out of range"
  cause: A list has fewer items than the code expects. Often an input or argument is missing, empty
    or in another format. An array task's id or a rank can also be too high for the list.
  change:
    - Check the input and the arguments. Check that --array fits the list, which may count from 0.

- name: hint-name-not-known
  kind: hint
  any_case: true
  pattern: 'not in the .*registry|NameNotFound|NotFoundError|is not in list|not registered|(?:unknown|unsupported|unrecogni[sz]ed|invalid) (?:model|dataset|data set|task|method|optimizer|backend|mode|env\w*|architecture|algorithm)\b'
  sample: "ValueError: Unknown model: tiny"
  cause: The program does not know that name. It is misspelt, or belongs to another version, or to a
    package or data set that the job has not loaded.

- name: hint-key-missing
  kind: hint
  pattern: 'KeyError|No(?:Section|Option)Error|valid column|must be present in the data|Missing key|not in (?:index|struct)|undefined columns|columns?\b.*(?:not found|n.t exist|not exist|missing)|(?:missing|no) (?:required )?columns?'
  any_case: true
  sample: "KeyError: 'rate'"
  cause: The code looks for a key or column that is missing. The configuration or input lacks it,
    spells it differently, or is for another version.

- name: hint-value-missing
  kind: hint
  pattern: 'NoneType|NullPointer|null object|nil value|argument .* is missing|cannot be null'
  sample: "TypeError: 'NoneType' object is not subscriptable"
  cause: A value is missing (None or null). Often an option, a setting or an environment variable is
    not set in the job, or a file was not found earlier.

- name: hint-name-undefined
  kind: hint
  pattern: 'NameError|UndefVarError|UnboundLocalError|object \S+ not found|No such variable'
  sample: "Error in eval(expr) : object 'counts' not found"
  cause: The code uses a variable that was never defined. A job starts without your interactive
    session's variables, and parallel workers get only those that are sent to them.

- name: hint-domain
  kind: hint
  any_case: true
  pattern: 'DomainError|math domain error|OverflowError|InexactError'
  sample: "DomainError with -1.0"
  cause: A calculation got a value outside its domain, such as a negative number for a root, or one
    that is too large.

- name: hint-type-wrong
  kind: hint
  any_case: true
  pattern: 'not supported between|unsupported operand|(?:is not|not JSON) (?:callable|iterable|subscriptable|serializable)|is not subsettable|indices must be|unhashable|can only concatenate|invalid for atomic|must be numeric|non-numeric argument|invalid .type.|must be (?:str|int|a string|real number)|cannot be interpreted as|ClassCastException|^TypeError: (?!.*argument).*(?:expected|requir|only)|inherited method|truth value of|condition has length|does not support item'
  sample: "TypeError: '>' not supported between instances of 'str' and 'int'"
  cause: A value has another type than the code expects. That is a bug, or the input is different.
    Arguments and environment variables are text until the code converts them.

- name: hint-interface-changed
  kind: hint
  pattern: 'has no attribute|Unrecognized keyword arg|(?:required|takes \w+) positional argument|multiple values for|MethodError|no applicable method|no slot of name|NoSuchMethod|NotImplementedError|no longer|has been (?:removed|renamed)|deprecated'
  sample: "TypeError: fit() missing 1 required positional argument: 'data'"
  cause: The code does not fit what it calls. That is a bug, or the job has another version of a
    package than the code was written for.

- name: hint-setting-unknown
  kind: hint
  pattern: '(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported) (?:\S+ ){0,2}(?:keyword|key|parameter|setting|directive|command|section|style|field|option)\b|(?:keyword|parameter)\b.*(?:undefined|not recogni)|unknown keys|not a valid (?:option|parameter|setting|key)'
  any_case: true
  sample: "ERROR: Unknown keyword CUTOF in section MGRID"
  cause: The input or configuration has a setting that the program does not know. It is misspelt, or
    is for another version or build.

- name: hint-settings-not-valid
  kind: hint
  any_case: true
  pattern: 'validation errors? for'
  sample: "ValidationError: 1 validation error for Config"
  cause: A setting is missing or not valid. The lines below the message name it.

- name: hint-format-wrong
  kind: hint
  pattern: '\bpars(?:e|ing|er)|malformed|JSONDecode|not match format|FormatException|field larger than|Expected object or value|ScannerError|tokenizing|could not convert|invalid literal|NumberFormat|sto[idfl]\b|non-numeric|(?:invalid|wrong|bad|unknown|unrecogni[sz]ed|incorrect) (?:\w+ ){0,2}(?:format|header|character)|did not have \d+ elements|more columns than'
  any_case: true
  sample: "ValueError: could not convert string to float: '1,5'"
  cause: A file or an argument is not in the format that the program expects. Look for a wrong
    separator, a header line, Windows line endings or an empty value.

- name: hint-duplicates
  kind: hint
  pattern: 'duplicate|name collision|not unique|must be unique|more than once'
  any_case: true
  sample: "Error in read.table(file) : duplicate 'row.names' are not allowed"
  cause: A name or id that must be unique is repeated in the input or the options.

- name: hint-write-failed
  kind: hint
  pattern: '(?:cannot|can.t|could ?n.t|could not|unable to|failed to|error) (?:write|writing|save|saving|create (?:\w+ )?(?:file|dir|folder))|write (?:error|failed)|while writing|problem writing|requested and \d+ written|File \S+ cannot be opened|cannot create '''
  any_case: true
  sample: "ERROR: could not write the checkpoint"
  cause: A file could not be written. Its directory may be missing or not writable, or a disk or
    quota may be full.
  change:
    - Check the directory from inside a job, and check your quota.

- name: hint-read-failed
  kind: hint
  pattern: '(?:cannot|can.t|could ?n.t|could not|unable to|failed to|error) (?:open|read|load)(?:ing)?\b|(?:file|directory|folder|database|checkpoint)\b.*(?:not found|missing)'
  any_case: true
  sample: "ERROR: could not read the restart data"
  cause: An input could not be read. Its path may be wrong for the job's working directory, or the
    file may be missing, incomplete or in another format.
  change:
    - Check the file from inside a job, and give its absolute path.

- name: hint-output-exists
  kind: hint
  any_case: true
  pattern: 'already exists?|overwrite|not empty'
  sample: "Folder 'out' already exists! Please change --outdir"
  cause: The output is already there, from an earlier run or from another task.
  change:
    - Remove it, or give each run its own output directory.

- name: hint-database-content
  kind: hint
  any_case: true
  pattern: 'no such (?:table|column)'
  sample: "sqlite3.OperationalError: no such table: runs"
  cause: The database lacks a table or a column. A wrong path gives a new, empty database.

- name: hint-assertion
  kind: hint
  pattern: 'AssertionError|is not TRUE'
  sample: "AssertionError"
  cause: A check in the code failed. The line with the check says what it expects of the input or
    the settings.
