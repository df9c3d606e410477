/* From the paths that the user named to the files that are linted. */
#ifndef BATCH_TARGET_H
#define BATCH_TARGET_H

#include "lint/context.h"
#include "sbgen/batch.h"

typedef enum {
    TARGET_NAMED,
    TARGET_FOUND, /* in a folder, so it may be any kind of file */
    TARGET_INPUT,
} TargetKind;

typedef struct {
    const char *path;
    TargetKind kind;
    const Context *context;
} Target;

typedef struct {
    VEC(Target) targets;
    StrList notices;  /* each once */
    StrList failures; /* folders that could not be read */
} Plan;

/* Folders are walked in the order of names, past hidden entries and links to folders. */
Plan plan_targets(Arena *arena, const sbgen_options *options, const sbgen_batch *batch);

#endif
