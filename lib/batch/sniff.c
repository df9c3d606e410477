#include "batch/sniff.h"

#include "lane/lane.h"
#include "script/markdown.h"

static bool is_named_as_job(const char *path)
{
    Str ending = str_of(strrchr(path, '.'));
    return str_is_nocase(ending, ".sbatch") || str_is_nocase(ending, ".slurm");
}

static bool has_directive(Str text)
{
    for (Str line; str_next_line(&text, &line);) {
        line = str_trim(line);
        if (str_take(&line, "#") && str_starts(str_trim(line), "SBATCH"))
            return true;
    }
    return false;
}

bool sniff_is_wanted(const Source *file)
{
    const Source *start = &(Source){file->path, str_slice(file->text, 0, SNIFF_BYTES)};
    Str text = str_without_bom(start->text);
    if (is_named_as_job(start->path))
        return true;
    if (markdown_is_page(start->path))
        return text.len >= SNIFF_BYTES - strlen("BOM") || str_contains(text, "#SBATCH");
    if (lane_recognise(start))
        return str_ends(str_of(start->path), ".json") ||
               (has_directive(text) && (str_starts(str_trim(text), "#!") || str_starts(text, "{")));
    return str_starts(str_trim(text), "#!") && has_directive(text) && !str_has(text, '\0');
}

bool sniff_may_be_generator(const FileReport *file)
{
    const Source *source = file->source;
    return file->lacks_directives &&
           (!is_named_as_job(source->path) || str_contains(source->text, "<<"));
}
