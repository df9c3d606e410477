/* All that is known of where the user works: their configuration, cluster and site policy. */
#ifndef CLUSTER_SITE_H
#define CLUSTER_SITE_H

#include "base/host.h"
#include "cluster/cluster.h"

typedef struct {
    Str key, value;
    Str source; /* "FILE:LINE" */
} ConfigEntry;

typedef VEC(ConfigEntry) ConfigEntries;

/* The configuration files, merged. In each list, entries of higher precedence come later. */
typedef struct {
    ConfigEntries defaults;     /* sbatch's long option names, and personal values */
    ConfigEntries select;       /* keys are rules or subjects; only the last file to have any */
    ConfigEntries ignore;       /* likewise, from every file */
    ConfigEntries severities;   /* rule: note, warning or error */
    ConfigEntries path_ignores; /* an absolute fnmatch pattern: one rule or subject */
    ConfigEntries templates;    /* values are absolute folders */
    ConfigEntries messages;     /* values are absolute paths of catalogues for `why` */
    ConfigEntry profile, slurm_version, fail_on;
    ConfigEntry sbatch, submit_log; /* never from a .sbgen.yaml */
    StrList files;                  /* those that were read */
} Config;

typedef struct Site {
    Config config;
    const Cluster *cluster;      /* NULL when none is known */
    const struct Policy *policy; /* what a profile adds; NULL without one */
    int release;                 /* RELEASE_UNKNOWN when nothing tells */
    const char *notice;          /* why a cluster that was found is not used, or NULL */
    bool named_is_malformed;     /* the notice is about a slurm.conf that the user named */
    const char *profile_path, *cluster_path; /* what was found; each may be NULL */
    const char *release_source;              /* where `release` came from */
} Site;

/* The nearest .sbgen.yaml at or above `directory`, or NULL. */
const char *config_find_project_file(Arena *arena, const Host *host, const char *directory);

/* The site's file, the user's, and `project_file`, which may be NULL. */
Config config_load(Arena *arena, const Host *host, const char *project_file);

/* `named` is --site, and `project_file` the .sbgen.yaml that applies; each may be NULL. */
const Site *site_load(Arena *arena, const Host *host, const char *named, const char *project_file);

#endif
