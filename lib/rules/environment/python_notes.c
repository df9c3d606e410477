/* Advice on things that quietly make a GPU or Python job slow or wrong. */
#include "lint/body.h"

/* The text of python -c, or of a here-document fed to it; otherwise NULL. */
static const Value *inline_python(const Command *command)
{
    if (command->program != PROGRAM_PYTHON)
        return NULL;
    for (size_t i = 1; i < command->word_count; i++) {
        if (str_is(command->words[i].text, "-c") && i + 1 < command->word_count)
            return &command->words[i + 1];
        if (!str_starts(command->words[i].text, "-") || str_is(command->words[i].text, "-"))
            break;
    }
    const Redirect *input = redirect_of(&command->redirects, 0);
    return input && input->kind == REDIRECT_TEXT ? &input->target : NULL;
}

/* Finds `code` in the Python text, outside comments. */
static bool find_code(const Lint *lint, const Value *python, const char *code, Span *place)
{
    for (Str rest = span_text(lint->text, python->span), line; str_next_line(&rest, &line);) {
        size_t at = str_find(line, code);
        if (at < str_index(line, '#')) {
            *place = span_of(lint->text, str_slice(line, at, at + strlen(code)));
            return true;
        }
    }
    return false;
}

/* As in os.environ["LD_PRELOAD"] = ..., in code that starts no other program. */
static bool sets_preload_for_itself(Str code)
{
    Str rest = str_from(code, str_find(code, "LD_PRELOAD") + strlen("LD_PRELOAD") + 1);
    if (!str_take(&rest, "]"))
        return false;
    rest = str_trim(rest);
    return str_starts(rest, "=") && !str_starts(rest, "==") && !str_contains(code, "subprocess") &&
           !str_contains(code, "os.exec") && !str_contains(code, "os.system");
}

static void check_preload_in_python(Lint *lint, const Command *command)
{
    const Value *python = inline_python(command);
    Span place;
    if (!python || !sets_preload_for_itself(python->text) ||
        !find_code(lint, python, "LD_PRELOAD", &place))
        return;
    finding_help(
        lint_report(
            lint, place,
            "LD_PRELOAD is read when a program starts, so setting it inside Python loads nothing"),
        "export LD_PRELOAD in the script, before python");
}

static void check_preload(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (body && body->seen[PROGRAM_PYTHON])
        VEC_EACH (command, body->commands)
            check_preload_in_python(lint, *command);
    if (!body || !body_assigns(body, STR("LD_PRELOAD")))
        return;
    const Command *last_work = NULL;
    VEC_EACH (command, body->commands)
        if (command_is_work(*command) || (*command)->program == PROGRAM_FUNCTION ||
            (*command)->program == PROGRAM_SOURCE)
            last_work = *command;
    const Assignment *last =
        last_work ? body_assignment(body, *VEC_LAST(body->commands), "LD_PRELOAD") : NULL;
    if (!last || last->order < last_work->order || last->command || last->unsets ||
        !last->value.text.len || last->block->parent ||
        body_assignment(body, last_work, "LD_PRELOAD"))
        return;
    finding_help(
        lint_report(
            lint, last->span,
            "LD_PRELOAD is set after the job's last program has started, so it loads nothing"),
        "move this line above the program");
}

static void check_anomaly(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !body->seen[PROGRAM_PYTHON])
        return;
    VEC_EACH (command, body->commands) {
        const Value *python = inline_python(*command);
        Span place;
        if (python && (find_code(lint, python, "set_detect_anomaly(True", &place) ||
                       find_code(lint, python, "set_detect_anomaly(mode=True", &place)))
            finding_help(
                lint_report(
                    lint, place,
                    "anomaly detection checks every operation of the backward pass, which slows training greatly"),
                "turn it on only while hunting for a NaN");
    }
}

const Rule preload_too_late_rule = {
    .name = "preload-too-late",
    .summary = "LD_PRELOAD is set after the program has started",
    .explanation =
        "The dynamic loader reads LD_PRELOAD once, as a program starts. Setting it from inside that program, or further down the script, loads nothing.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "python fit.py\nexport LD_PRELOAD=libtcmalloc.so\n",
                .good = "export LD_PRELOAD=libtcmalloc.so\npython fit.py\n"},
    .check = check_preload,
};

const Rule anomaly_detection_on_rule = {
    .name = "anomaly-detection-on",
    .summary = "inline Python turns on PyTorch's anomaly detection",
    .explanation =
        "torch.autograd.set_detect_anomaly(True) records a traceback for every operation and checks each gradient for NaN. It is meant for debugging, and wastes much of a GPU job's time.",
    .severity = SBGEN_NOTE,
    .example =
        {.bad =
             "python <<'END'\nimport torch, fit\ntorch.autograd.set_detect_anomaly(True)\nfit.main()\nEND\n",
         .good = "python <<'END'\nimport fit\nfit.main()\nEND\n"},
    .check = check_anomaly,
};
