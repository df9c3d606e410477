/* sbgen completion. A shell's script only asks `sbgen completion --suggest`, so that every shell
 * gets the same answers, from the tables behind --help and from the cluster at hand. */
#include <stdio.h>
#include <string.h>

#include "cli.h"
#include "suggest.h"

enum {
    OPTION_SUGGEST
};

/* Readline replaces only what follows the last = or :, which it passes as $2. */
static const char bash_script[] =
    "_sbgen() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} words text detail\n"
    "    read -ra words <<<\"$line\"\n"
    "    [[ $line == *[[:space:]] ]] && words+=('')\n"
    "    local word=${words[${#words[@]} - 1]}\n"
    "    local kept=${word%\"$2\"}\n"
    "    COMPREPLY=()\n"
    "    while IFS=$'\\t' read -r text detail; do\n"
    "        [[ $text == " SUGGEST_FILES " ]] && compopt -o default && continue\n"
    "        [[ $text == *= ]] && compopt -o nospace\n"
    "        COMPREPLY+=(\"${text:${#kept}}\")\n"
    "    done < <(\"${1/#\\~/$HOME}\" completion --suggest -- \"${words[@]:1}\" 2>/dev/null)\n"
    "}\n"
    "complete -F _sbgen sbgen\n";

static const char zsh_script[] =
    "#compdef sbgen\n"
    "_sbgen() {\n"
    "    local line entry\n"
    "    local -a whole open\n"
    "    for line in ${(f)\"$(${~words[1]} completion --suggest -- \"${(@Q)words[2,CURRENT]}\" "
    "2>/dev/null)\"}; do\n"
    "        if [[ $line == " SUGGEST_FILES " ]]; then\n"
    "            compset -P '--*='\n"
    "            _files\n"
    "            return\n"
    "        fi\n"
    "        entry=${${line//:/\\\\:}/$'\\t'/:}\n"
    "        [[ $line == *=$'\\t'* ]] && open+=(${entry%:}) || whole+=(${entry%:})\n"
    "    done\n"
    "    _describe sbgen whole -- open -S ''\n"
    "}\n"
    "if [[ $zsh_eval_context[-1] == loadautofunc ]]; then\n"
    "    _sbgen \"$@\"\n"
    "else\n"
    "    compdef _sbgen sbgen\n"
    "fi\n";

static const char fish_script[] =
    "function __sbgen_suggest\n"
    "    set -l words (commandline -opc)\n"
    "    set -l word (commandline -ct)\n"
    "    set -l program (string replace -r '^~' $HOME -- $words[1])\n"
    "    for line in ($program completion --suggest -- $words[2..] \"$word\" 2>/dev/null)\n"
    "        if test \"$line\" = " SUGGEST_FILES "\n"
    "            complete -C\"__sbgen_files $word\"\n"
    "        else\n"
    "            printf '%s\\n' $line\n"
    "        end\n"
    "    end\n"
    "end\n"
    "complete -c sbgen -f -a '(__sbgen_suggest)'\n";

static int run(Invocation *invocation)
{
    static const char *const scripts[][2] = {
        {"bash", bash_script}, {"zsh", zsh_script}, {"fish", fish_script}};
    if (invocation->values[OPTION_SUGGEST] && invocation->rest && *invocation->rest) {
        suggest(invocation->rest, invocation->options);
        return EXIT_CLEAN;
    }
    for (size_t index = 0; index < sizeof scripts / sizeof *scripts; index++)
        if (invocation->word_count == 1 && strcmp(invocation->words[0], scripts[index][0]) == 0) {
            fputs(scripts[index][1], stdout);
            return EXIT_CLEAN;
        }
    return complain("`completion` needs bash, zsh or fish after it");
}

const Subcommand completion_command = {
    .name = "completion",
    .usage = "bash|zsh|fish",
    .summary = "print a shell's completion script",
    .description =
        "Prints a script that completes sbgen's commands and options, the names of rules, sbatch's "
        "options, and this cluster's partitions, features, QOS and GPU types. To try it in bash "
        "or zsh, run `source <(sbgen completion bash)` with that shell's name; in fish, "
        "`sbgen completion fish | source`.",
    .options =
        (const CliOption[]){
            [OPTION_SUGGEST] = {"suggest", NULL,
                                "list what the last of the words after -- may become; the "
                                "scripts call this"},
            {0},
        },
    .takes_rest = true,
    .run = run,
};
