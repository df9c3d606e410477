#include "script/body/program.h"

#include "base/file.h"
#include "base/name_table.h"

typedef struct {
    Str name;
    Program program;
} Entry;

/* In the order of their bytes. */
static const Entry programs[] = {
    {NAME_INIT("."), PROGRAM_SOURCE},
    {NAME_INIT(":"), PROGRAM_BUILTIN},
    {NAME_INIT("Xvfb"), PROGRAM_SERVER},
    {NAME_INIT("["), PROGRAM_TEST},
    {NAME_INIT("accelerate"), PROGRAM_ACCELERATE},
    {NAME_INIT("accelerate-launch"), PROGRAM_ACCELERATE},
    {NAME_INIT("alias"), PROGRAM_BUILTIN},
    {NAME_INIT("apptainer"), PROGRAM_APPTAINER},
    {NAME_INIT("aprun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("awk"), PROGRAM_UTILITY},
    {NAME_INIT("basename"), PROGRAM_UTILITY},
    {NAME_INIT("bash"), PROGRAM_SHELL},
    {NAME_INIT("bc"), PROGRAM_UTILITY},
    {NAME_INIT("break"), PROGRAM_BUILTIN},
    {NAME_INIT("cat"), PROGRAM_UTILITY},
    {NAME_INIT("ccc_mprun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("cd"), PROGRAM_CD},
    {NAME_INIT("charmrun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("chgrp"), PROGRAM_UTILITY},
    {NAME_INIT("chmod"), PROGRAM_UTILITY},
    {NAME_INIT("clush"), PROGRAM_SSH},
    {NAME_INIT("command"), PROGRAM_NICE},
    {NAME_INIT("conda"), PROGRAM_CONDA},
    {NAME_INIT("continue"), PROGRAM_BUILTIN},
    {NAME_INIT("cp"), PROGRAM_COPY},
    {NAME_INIT("cut"), PROGRAM_UTILITY},
    {NAME_INIT("dash"), PROGRAM_SHELL},
    {NAME_INIT("dask-ssh"), PROGRAM_SSH},
    {NAME_INIT("date"), PROGRAM_UTILITY},
    {NAME_INIT("dcgmi"), PROGRAM_MONITOR},
    {NAME_INIT("deactivate"), PROGRAM_BUILTIN},
    {NAME_INIT("declare"), PROGRAM_DECLARE},
    {NAME_INIT("deepspeed"), PROGRAM_DEEPSPEED},
    {NAME_INIT("df"), PROGRAM_UTILITY},
    {NAME_INIT("diff"), PROGRAM_UTILITY},
    {NAME_INIT("dirname"), PROGRAM_DIRNAME},
    {NAME_INIT("disown"), PROGRAM_BUILTIN},
    {NAME_INIT("dstat"), PROGRAM_MONITOR},
    {NAME_INIT("du"), PROGRAM_UTILITY},
    {NAME_INIT("echo"), PROGRAM_ECHO},
    {NAME_INIT("env"), PROGRAM_ENV},
    {NAME_INIT("eval"), PROGRAM_EVAL},
    {NAME_INIT("exec"), PROGRAM_EXEC},
    {NAME_INIT("exit"), PROGRAM_EXIT},
    {NAME_INIT("export"), PROGRAM_EXPORT},
    {NAME_INIT("expr"), PROGRAM_EXPR},
    {NAME_INIT("false"), PROGRAM_UTILITY},
    {NAME_INIT("find"), PROGRAM_UTILITY},
    {NAME_INIT("free"), PROGRAM_UTILITY},
    {NAME_INIT("getent"), PROGRAM_UTILITY},
    {NAME_INIT("getopts"), PROGRAM_READ},
    {NAME_INIT("gpustat"), PROGRAM_MONITOR},
    {NAME_INIT("grep"), PROGRAM_UTILITY},
    {NAME_INIT("hash"), PROGRAM_BUILTIN},
    {NAME_INIT("head"), PROGRAM_UTILITY},
    {NAME_INIT("horovodrun"), PROGRAM_HOROVODRUN},
    {NAME_INIT("hostname"), PROGRAM_HOSTNAME},
    {NAME_INIT("htop"), PROGRAM_MONITOR},
    {NAME_INIT("ibrun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("id"), PROGRAM_UTILITY},
    {NAME_INIT("ionice"), PROGRAM_NICE},
    {NAME_INIT("iostat"), PROGRAM_MONITOR},
    {NAME_INIT("ipython"), PROGRAM_PYTHON},
    {NAME_INIT("jobs"), PROGRAM_BUILTIN},
    {NAME_INIT("jsrun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("kill"), PROGRAM_KILL},
    {NAME_INIT("killall"), PROGRAM_KILL},
    {NAME_INIT("ksh"), PROGRAM_SHELL},
    {NAME_INIT("ldd"), PROGRAM_UTILITY},
    {NAME_INIT("let"), PROGRAM_LET},
    {NAME_INIT("ln"), PROGRAM_UTILITY},
    {NAME_INIT("local"), PROGRAM_DECLARE},
    {NAME_INIT("ls"), PROGRAM_UTILITY},
    {NAME_INIT("lscpu"), PROGRAM_UTILITY},
    {NAME_INIT("mamba"), PROGRAM_CONDA},
    {NAME_INIT("mapfile"), PROGRAM_READ},
    {NAME_INIT("micromamba"), PROGRAM_CONDA},
    {NAME_INIT("mkdir"), PROGRAM_MKDIR},
    {NAME_INIT("mktemp"), PROGRAM_UTILITY},
    {NAME_INIT("ml"), PROGRAM_MODULE},
    {NAME_INIT("module"), PROGRAM_MODULE},
    {NAME_INIT("mongod"), PROGRAM_SERVER},
    {NAME_INIT("mpiexec"), PROGRAM_MPIRUN},
    {NAME_INIT("mpiexec_mpt"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("mpirun"), PROGRAM_MPIRUN},
    {NAME_INIT("mpirun_rsh"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("mpprun"), PROGRAM_SITE_LAUNCHER},
    {NAME_INIT("mpstat"), PROGRAM_MONITOR},
    {NAME_INIT("mv"), PROGRAM_COPY},
    {NAME_INIT("mysqld"), PROGRAM_SERVER},
    {NAME_INIT("nice"), PROGRAM_NICE},
    {NAME_INIT("nohup"), PROGRAM_NICE},
    {NAME_INIT("nproc"), PROGRAM_UTILITY},
    {NAME_INIT("numactl"), PROGRAM_NUMACTL},
    {NAME_INIT("nvidia-cuda-mps-control"), PROGRAM_SERVER},
    {NAME_INIT("nvidia-smi"), PROGRAM_NVIDIA_SMI},
    {NAME_INIT("nvtop"), PROGRAM_MONITOR},
    {NAME_INIT("orterun"), PROGRAM_MPIRUN},
    {NAME_INIT("oshrun"), PROGRAM_MPIRUN},
    {NAME_INIT("parallel"), PROGRAM_PARALLEL},
    {NAME_INIT("paste"), PROGRAM_UTILITY},
    {NAME_INIT("pdm"), PROGRAM_PROJECT_RUNNER},
    {NAME_INIT("pdsh"), PROGRAM_SSH},
    {NAME_INIT("pidstat"), PROGRAM_MONITOR},
    {NAME_INIT("pip"), PROGRAM_PIP},
    {NAME_INIT("pipenv"), PROGRAM_PROJECT_RUNNER},
    {NAME_INIT("pixi"), PROGRAM_PROJECT_RUNNER},
    {NAME_INIT("pkill"), PROGRAM_KILL},
    {NAME_INIT("poetry"), PROGRAM_PROJECT_RUNNER},
    {NAME_INIT("popd"), PROGRAM_CD},
    {NAME_INIT("postgres"), PROGRAM_SERVER},
    {NAME_INIT("printenv"), PROGRAM_UTILITY},
    {NAME_INIT("printf"), PROGRAM_ECHO},
    {NAME_INIT("prterun"), PROGRAM_MPIRUN},
    {NAME_INIT("ps"), PROGRAM_UTILITY},
    {NAME_INIT("pushd"), PROGRAM_CD},
    {NAME_INIT("pwd"), PROGRAM_UTILITY},
    {NAME_INIT("python"), PROGRAM_PYTHON},
    {NAME_INIT("rclone"), PROGRAM_COPY},
    {NAME_INIT("read"), PROGRAM_READ},
    {NAME_INIT("readarray"), PROGRAM_READ},
    {NAME_INIT("readlink"), PROGRAM_UTILITY},
    {NAME_INIT("readonly"), PROGRAM_DECLARE},
    {NAME_INIT("realpath"), PROGRAM_UTILITY},
    {NAME_INIT("redis-server"), PROGRAM_SERVER},
    {NAME_INIT("return"), PROGRAM_BUILTIN},
    {NAME_INIT("rm"), PROGRAM_UTILITY},
    {NAME_INIT("rmdir"), PROGRAM_UTILITY},
    {NAME_INIT("rocm-smi"), PROGRAM_MONITOR},
    {NAME_INIT("rsync"), PROGRAM_COPY},
    {NAME_INIT("sacct"), PROGRAM_UTILITY},
    {NAME_INIT("sar"), PROGRAM_MONITOR},
    {NAME_INIT("sbatch"), PROGRAM_SBATCH},
    {NAME_INIT("sbcast"), PROGRAM_COPY},
    {NAME_INIT("scancel"), PROGRAM_UTILITY},
    {NAME_INIT("scontrol"), PROGRAM_SCONTROL},
    {NAME_INIT("scp"), PROGRAM_COPY},
    {NAME_INIT("sed"), PROGRAM_SED},
    {NAME_INIT("seff"), PROGRAM_UTILITY},
    {NAME_INIT("seq"), PROGRAM_SEQ},
    {NAME_INIT("set"), PROGRAM_SET},
    {NAME_INIT("setsid"), PROGRAM_NICE},
    {NAME_INIT("sgather"), PROGRAM_COPY},
    {NAME_INIT("sh"), PROGRAM_SHELL},
    {NAME_INIT("shift"), PROGRAM_BUILTIN},
    {NAME_INIT("shifter"), PROGRAM_SHIFTER},
    {NAME_INIT("shopt"), PROGRAM_BUILTIN},
    {NAME_INIT("shuf"), PROGRAM_UTILITY},
    {NAME_INIT("sinfo"), PROGRAM_UTILITY},
    {NAME_INIT("singularity"), PROGRAM_APPTAINER},
    {NAME_INIT("sleep"), PROGRAM_SLEEP},
    {NAME_INIT("sort"), PROGRAM_UTILITY},
    {NAME_INIT("source"), PROGRAM_SOURCE},
    {NAME_INIT("squeue"), PROGRAM_UTILITY},
    {NAME_INIT("srun"), PROGRAM_SRUN},
    {NAME_INIT("ssh"), PROGRAM_SSH},
    {NAME_INIT("sstat"), PROGRAM_UTILITY},
    {NAME_INIT("stat"), PROGRAM_UTILITY},
    {NAME_INIT("stdbuf"), PROGRAM_NICE},
    {NAME_INIT("tail"), PROGRAM_MONITOR},
    {NAME_INIT("tar"), PROGRAM_TAR},
    {NAME_INIT("taskset"), PROGRAM_TASKSET},
    {NAME_INIT("tee"), PROGRAM_TEE},
    {NAME_INIT("tensorboard"), PROGRAM_SERVER},
    {NAME_INIT("test"), PROGRAM_TEST},
    {NAME_INIT("time"), PROGRAM_TIME},
    {NAME_INIT("timeout"), PROGRAM_TIMEOUT},
    {NAME_INIT("top"), PROGRAM_MONITOR},
    {NAME_INIT("torchrun"), PROGRAM_TORCHRUN},
    {NAME_INIT("touch"), PROGRAM_UTILITY},
    {NAME_INIT("tr"), PROGRAM_UTILITY},
    {NAME_INIT("trap"), PROGRAM_TRAP},
    {NAME_INIT("true"), PROGRAM_UTILITY},
    {NAME_INIT("type"), PROGRAM_BUILTIN},
    {NAME_INIT("typeset"), PROGRAM_DECLARE},
    {NAME_INIT("ulimit"), PROGRAM_BUILTIN},
    {NAME_INIT("umask"), PROGRAM_BUILTIN},
    {NAME_INIT("unalias"), PROGRAM_BUILTIN},
    {NAME_INIT("uname"), PROGRAM_UTILITY},
    {NAME_INIT("unbuffer"), PROGRAM_NICE},
    {NAME_INIT("uniq"), PROGRAM_UTILITY},
    {NAME_INIT("unset"), PROGRAM_UNSET},
    {NAME_INIT("unzip"), PROGRAM_TAR},
    {NAME_INIT("uptime"), PROGRAM_UTILITY},
    {NAME_INIT("uv"), PROGRAM_PROJECT_RUNNER},
    {NAME_INIT("vmstat"), PROGRAM_MONITOR},
    {NAME_INIT("wait"), PROGRAM_WAIT},
    {NAME_INIT("watch"), PROGRAM_MONITOR},
    {NAME_INIT("wc"), PROGRAM_UTILITY},
    {NAME_INIT("whereis"), PROGRAM_UTILITY},
    {NAME_INIT("which"), PROGRAM_UTILITY},
    {NAME_INIT("whoami"), PROGRAM_UTILITY},
    {NAME_INIT("xvfb-run"), PROGRAM_NICE},
    {NAME_INIT("zip"), PROGRAM_TAR},
    {NAME_INIT("zsh"), PROGRAM_SHELL},
};

static const Entry modules[] = {
    {NAME_INIT("accelerate.commands.launch"), PROGRAM_ACCELERATE},
    {NAME_INIT("deepspeed.launcher.runner"), PROGRAM_DEEPSPEED},
    {NAME_INIT("pip"), PROGRAM_PIP},
    {NAME_INIT("torch.distributed.launch"), PROGRAM_TORCHRUN},
    {NAME_INIT("torch.distributed.run"), PROGRAM_TORCHRUN},
};

static Program program_of(const Entry *entry)
{
    return entry ? entry->program : PROGRAM_UNKNOWN;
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
    Str name = path_base(word);
    size_t start = word.len - name.len;
    Program program = program_of(NAME_TABLE_FIND(programs, without_variant(name)));
    /* ./test and build/sort are the user's own. */
    bool is_own =
        start && (program_is_builtin(program) || (program_is_housekeeping(program) &&
                                                  !str_ends(str_slice(word, 0, start), "/bin/")));
    return is_own ? PROGRAM_UNKNOWN : program;
}

Program program_of_module(Str module)
{
    return program_of(NAME_TABLE_FIND(modules, module));
}
