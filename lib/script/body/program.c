#include "script/body/program.h"

typedef struct {
    Str name;
    Program program;
} Entry;

/* In the order of their bytes. */
static const Entry programs[] = {
    {STR_INIT("."), PROGRAM_SOURCE},
    {STR_INIT(":"), PROGRAM_BUILTIN},
    {STR_INIT("Xvfb"), PROGRAM_SERVER},
    {STR_INIT("["), PROGRAM_TEST},
    {STR_INIT("accelerate"), PROGRAM_ACCELERATE},
    {STR_INIT("accelerate-launch"), PROGRAM_ACCELERATE},
    {STR_INIT("alias"), PROGRAM_BUILTIN},
    {STR_INIT("apptainer"), PROGRAM_APPTAINER},
    {STR_INIT("aprun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("awk"), PROGRAM_UTILITY},
    {STR_INIT("basename"), PROGRAM_UTILITY},
    {STR_INIT("bash"), PROGRAM_SHELL},
    {STR_INIT("bc"), PROGRAM_UTILITY},
    {STR_INIT("break"), PROGRAM_BUILTIN},
    {STR_INIT("cat"), PROGRAM_UTILITY},
    {STR_INIT("ccc_mprun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("cd"), PROGRAM_CD},
    {STR_INIT("charmrun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("chgrp"), PROGRAM_UTILITY},
    {STR_INIT("chmod"), PROGRAM_UTILITY},
    {STR_INIT("clush"), PROGRAM_SSH},
    {STR_INIT("command"), PROGRAM_NICE},
    {STR_INIT("conda"), PROGRAM_CONDA},
    {STR_INIT("continue"), PROGRAM_BUILTIN},
    {STR_INIT("cp"), PROGRAM_COPY},
    {STR_INIT("cut"), PROGRAM_UTILITY},
    {STR_INIT("dash"), PROGRAM_SHELL},
    {STR_INIT("dask-ssh"), PROGRAM_SSH},
    {STR_INIT("date"), PROGRAM_UTILITY},
    {STR_INIT("dcgmi"), PROGRAM_MONITOR},
    {STR_INIT("deactivate"), PROGRAM_BUILTIN},
    {STR_INIT("declare"), PROGRAM_DECLARE},
    {STR_INIT("deepspeed"), PROGRAM_DEEPSPEED},
    {STR_INIT("df"), PROGRAM_UTILITY},
    {STR_INIT("diff"), PROGRAM_UTILITY},
    {STR_INIT("dirname"), PROGRAM_DIRNAME},
    {STR_INIT("disown"), PROGRAM_BUILTIN},
    {STR_INIT("dstat"), PROGRAM_MONITOR},
    {STR_INIT("du"), PROGRAM_UTILITY},
    {STR_INIT("echo"), PROGRAM_ECHO},
    {STR_INIT("env"), PROGRAM_ENV},
    {STR_INIT("eval"), PROGRAM_EVAL},
    {STR_INIT("exec"), PROGRAM_EXEC},
    {STR_INIT("exit"), PROGRAM_EXIT},
    {STR_INIT("export"), PROGRAM_EXPORT},
    {STR_INIT("expr"), PROGRAM_EXPR},
    {STR_INIT("false"), PROGRAM_UTILITY},
    {STR_INIT("find"), PROGRAM_UTILITY},
    {STR_INIT("free"), PROGRAM_UTILITY},
    {STR_INIT("getent"), PROGRAM_UTILITY},
    {STR_INIT("getopts"), PROGRAM_READ},
    {STR_INIT("gpustat"), PROGRAM_MONITOR},
    {STR_INIT("grep"), PROGRAM_UTILITY},
    {STR_INIT("hash"), PROGRAM_BUILTIN},
    {STR_INIT("head"), PROGRAM_UTILITY},
    {STR_INIT("horovodrun"), PROGRAM_HOROVODRUN},
    {STR_INIT("hostname"), PROGRAM_HOSTNAME},
    {STR_INIT("htop"), PROGRAM_MONITOR},
    {STR_INIT("ibrun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("id"), PROGRAM_UTILITY},
    {STR_INIT("ionice"), PROGRAM_NICE},
    {STR_INIT("iostat"), PROGRAM_MONITOR},
    {STR_INIT("ipython"), PROGRAM_PYTHON},
    {STR_INIT("jobs"), PROGRAM_BUILTIN},
    {STR_INIT("jsrun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("kill"), PROGRAM_KILL},
    {STR_INIT("killall"), PROGRAM_KILL},
    {STR_INIT("ksh"), PROGRAM_SHELL},
    {STR_INIT("ldd"), PROGRAM_UTILITY},
    {STR_INIT("let"), PROGRAM_LET},
    {STR_INIT("ln"), PROGRAM_UTILITY},
    {STR_INIT("local"), PROGRAM_DECLARE},
    {STR_INIT("ls"), PROGRAM_UTILITY},
    {STR_INIT("lscpu"), PROGRAM_UTILITY},
    {STR_INIT("mamba"), PROGRAM_CONDA},
    {STR_INIT("mapfile"), PROGRAM_READ},
    {STR_INIT("micromamba"), PROGRAM_CONDA},
    {STR_INIT("mkdir"), PROGRAM_MKDIR},
    {STR_INIT("mktemp"), PROGRAM_UTILITY},
    {STR_INIT("ml"), PROGRAM_MODULE},
    {STR_INIT("module"), PROGRAM_MODULE},
    {STR_INIT("mongod"), PROGRAM_SERVER},
    {STR_INIT("mpiexec"), PROGRAM_MPIRUN},
    {STR_INIT("mpiexec_mpt"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("mpirun"), PROGRAM_MPIRUN},
    {STR_INIT("mpirun_rsh"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("mpprun"), PROGRAM_SITE_LAUNCHER},
    {STR_INIT("mpstat"), PROGRAM_MONITOR},
    {STR_INIT("mv"), PROGRAM_COPY},
    {STR_INIT("mysqld"), PROGRAM_SERVER},
    {STR_INIT("nice"), PROGRAM_NICE},
    {STR_INIT("nohup"), PROGRAM_NICE},
    {STR_INIT("nproc"), PROGRAM_UTILITY},
    {STR_INIT("numactl"), PROGRAM_NUMACTL},
    {STR_INIT("nvidia-cuda-mps-control"), PROGRAM_SERVER},
    {STR_INIT("nvidia-smi"), PROGRAM_NVIDIA_SMI},
    {STR_INIT("nvtop"), PROGRAM_MONITOR},
    {STR_INIT("orterun"), PROGRAM_MPIRUN},
    {STR_INIT("oshrun"), PROGRAM_MPIRUN},
    {STR_INIT("parallel"), PROGRAM_PARALLEL},
    {STR_INIT("paste"), PROGRAM_UTILITY},
    {STR_INIT("pdm"), PROGRAM_PROJECT_RUNNER},
    {STR_INIT("pdsh"), PROGRAM_SSH},
    {STR_INIT("pidstat"), PROGRAM_MONITOR},
    {STR_INIT("pip"), PROGRAM_PIP},
    {STR_INIT("pipenv"), PROGRAM_PROJECT_RUNNER},
    {STR_INIT("pixi"), PROGRAM_PROJECT_RUNNER},
    {STR_INIT("pkill"), PROGRAM_KILL},
    {STR_INIT("poetry"), PROGRAM_PROJECT_RUNNER},
    {STR_INIT("popd"), PROGRAM_CD},
    {STR_INIT("postgres"), PROGRAM_SERVER},
    {STR_INIT("printenv"), PROGRAM_UTILITY},
    {STR_INIT("printf"), PROGRAM_ECHO},
    {STR_INIT("prterun"), PROGRAM_MPIRUN},
    {STR_INIT("ps"), PROGRAM_UTILITY},
    {STR_INIT("pushd"), PROGRAM_CD},
    {STR_INIT("pwd"), PROGRAM_UTILITY},
    {STR_INIT("python"), PROGRAM_PYTHON},
    {STR_INIT("rclone"), PROGRAM_COPY},
    {STR_INIT("read"), PROGRAM_READ},
    {STR_INIT("readarray"), PROGRAM_READ},
    {STR_INIT("readlink"), PROGRAM_UTILITY},
    {STR_INIT("readonly"), PROGRAM_DECLARE},
    {STR_INIT("realpath"), PROGRAM_UTILITY},
    {STR_INIT("redis-server"), PROGRAM_SERVER},
    {STR_INIT("return"), PROGRAM_BUILTIN},
    {STR_INIT("rm"), PROGRAM_UTILITY},
    {STR_INIT("rmdir"), PROGRAM_UTILITY},
    {STR_INIT("rocm-smi"), PROGRAM_MONITOR},
    {STR_INIT("rsync"), PROGRAM_COPY},
    {STR_INIT("sacct"), PROGRAM_UTILITY},
    {STR_INIT("sar"), PROGRAM_MONITOR},
    {STR_INIT("sbatch"), PROGRAM_SBATCH},
    {STR_INIT("sbcast"), PROGRAM_COPY},
    {STR_INIT("scancel"), PROGRAM_UTILITY},
    {STR_INIT("scontrol"), PROGRAM_SCONTROL},
    {STR_INIT("scp"), PROGRAM_COPY},
    {STR_INIT("sed"), PROGRAM_SED},
    {STR_INIT("seff"), PROGRAM_UTILITY},
    {STR_INIT("seq"), PROGRAM_SEQ},
    {STR_INIT("set"), PROGRAM_SET},
    {STR_INIT("setsid"), PROGRAM_NICE},
    {STR_INIT("sgather"), PROGRAM_COPY},
    {STR_INIT("sh"), PROGRAM_SHELL},
    {STR_INIT("shift"), PROGRAM_BUILTIN},
    {STR_INIT("shifter"), PROGRAM_SHIFTER},
    {STR_INIT("shopt"), PROGRAM_BUILTIN},
    {STR_INIT("shuf"), PROGRAM_UTILITY},
    {STR_INIT("sinfo"), PROGRAM_UTILITY},
    {STR_INIT("singularity"), PROGRAM_APPTAINER},
    {STR_INIT("sleep"), PROGRAM_SLEEP},
    {STR_INIT("sort"), PROGRAM_UTILITY},
    {STR_INIT("source"), PROGRAM_SOURCE},
    {STR_INIT("squeue"), PROGRAM_UTILITY},
    {STR_INIT("srun"), PROGRAM_SRUN},
    {STR_INIT("ssh"), PROGRAM_SSH},
    {STR_INIT("sstat"), PROGRAM_UTILITY},
    {STR_INIT("stat"), PROGRAM_UTILITY},
    {STR_INIT("stdbuf"), PROGRAM_NICE},
    {STR_INIT("tail"), PROGRAM_MONITOR},
    {STR_INIT("tar"), PROGRAM_TAR},
    {STR_INIT("taskset"), PROGRAM_TASKSET},
    {STR_INIT("tee"), PROGRAM_TEE},
    {STR_INIT("tensorboard"), PROGRAM_SERVER},
    {STR_INIT("test"), PROGRAM_TEST},
    {STR_INIT("time"), PROGRAM_TIME},
    {STR_INIT("timeout"), PROGRAM_TIMEOUT},
    {STR_INIT("top"), PROGRAM_MONITOR},
    {STR_INIT("torchrun"), PROGRAM_TORCHRUN},
    {STR_INIT("touch"), PROGRAM_UTILITY},
    {STR_INIT("tr"), PROGRAM_UTILITY},
    {STR_INIT("trap"), PROGRAM_TRAP},
    {STR_INIT("true"), PROGRAM_UTILITY},
    {STR_INIT("type"), PROGRAM_BUILTIN},
    {STR_INIT("typeset"), PROGRAM_DECLARE},
    {STR_INIT("ulimit"), PROGRAM_BUILTIN},
    {STR_INIT("umask"), PROGRAM_BUILTIN},
    {STR_INIT("unalias"), PROGRAM_BUILTIN},
    {STR_INIT("uname"), PROGRAM_UTILITY},
    {STR_INIT("unbuffer"), PROGRAM_NICE},
    {STR_INIT("uniq"), PROGRAM_UTILITY},
    {STR_INIT("unset"), PROGRAM_UNSET},
    {STR_INIT("unzip"), PROGRAM_TAR},
    {STR_INIT("uptime"), PROGRAM_UTILITY},
    {STR_INIT("uv"), PROGRAM_PROJECT_RUNNER},
    {STR_INIT("vmstat"), PROGRAM_MONITOR},
    {STR_INIT("wait"), PROGRAM_WAIT},
    {STR_INIT("watch"), PROGRAM_MONITOR},
    {STR_INIT("wc"), PROGRAM_UTILITY},
    {STR_INIT("whereis"), PROGRAM_UTILITY},
    {STR_INIT("which"), PROGRAM_UTILITY},
    {STR_INIT("whoami"), PROGRAM_UTILITY},
    {STR_INIT("xvfb-run"), PROGRAM_NICE},
    {STR_INIT("zip"), PROGRAM_TAR},
    {STR_INIT("zsh"), PROGRAM_SHELL},
};

static const Entry modules[] = {
    {STR_INIT("accelerate.commands.launch"), PROGRAM_ACCELERATE},
    {STR_INIT("deepspeed.launcher.runner"), PROGRAM_DEEPSPEED},
    {STR_INIT("pip"), PROGRAM_PIP},
    {STR_INIT("torch.distributed.launch"), PROGRAM_TORCHRUN},
    {STR_INIT("torch.distributed.run"), PROGRAM_TORCHRUN},
};

static Program look_up(const Entry *entries, size_t count, Str name)
{
    for (size_t low = 0, high = name.len ? count : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        Str candidate = entries[middle].name;
        int order = (uint8_t)name.ptr[0] - (uint8_t)candidate.ptr[0];
        if (!order && !(order = str_compare(name, candidate)))
            return entries[middle].program;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return PROGRAM_UNKNOWN;
}

/* python3.11 is python, and mpiexec.hydra is mpiexec. */
static Str without_variant(Str name)
{
    if (str_starts(name, "mpirun.") || str_starts(name, "mpiexec."))
        return str_ends(name, "sh") ? name : str_slice(name, 0, str_index(name, '.'));
    if (str_starts(name, "python") || str_starts(name, "pip"))
        while (is_digit(name.ptr[name.len - 1]) || name.ptr[name.len - 1] == '.')
            name.len--;
    return name;
}

Program program_named(Str word)
{
    size_t start = word.len;
    while (start && word.ptr[start - 1] != '/')
        start--;
    Program program = look_up(programs, COUNT_OF(programs), without_variant(str_from(word, start)));
    /* ./test and build/sort are the user's own. */
    bool is_own =
        start && (program_is_builtin(program) || (program_is_housekeeping(program) &&
                                                  !str_ends(str_slice(word, 0, start), "/bin/")));
    return is_own ? PROGRAM_UNKNOWN : program;
}

Program program_of_module(Str module)
{
    return look_up(modules, COUNT_OF(modules), module);
}
