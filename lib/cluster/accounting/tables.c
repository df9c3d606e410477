#include "cluster/accounting/tables.h"

#include "cluster/accounting/columns.h"

typedef struct {
    Arena *arena;
    Cluster *cluster;
    const ConfFile *file;
    Heading heading;
    StrList unknown;  /* the table's, for each Qos */
    Str only_cluster; /* whose rows are read; empty: anybody's */
    StrList branch;   /* the accounts above a row of `show assoc tree`, by their indentation */
    Map users_rows;   /* the Association of a row without its user */
    Buf key;
} TableReader;

/* The cells that have a role, and the whole line. */
typedef struct {
    Str cells[COLUMN_OTHER + 1];
    size_t indent;
    Span span;
} Row;

static bool is_blank(Str line, char separator)
{
    for (size_t i = 0; i < line.len; i++)
        if (line.ptr[i] != separator && !is_space(line.ptr[i]))
            return line.ptr[i] == '#';
    return true;
}

/* `record` may be NULL, to read only the cells that have a role. */
static Row read_row(const TableReader *reader, Str line, void *record)
{
    Arena *arena = reader->arena;
    Row row = {.span = span_of(reader->file->text, line)};
    VEC_EACH (column, reader->heading.columns) {
        Str cell;
        if (!next_cell(&line, reader->heading.separator, &cell))
            conf_fail(arena, reader->file, row.span, "this row has fewer columns than the heading");
        if (!cell.len)
            continue;
        Str value = row.cells[column->role] = str_trim(cell);
        const Field *field = column->field;
        if (column->role == COLUMN_ACCOUNT)
            row.indent = (size_t)(value.ptr - cell.ptr);
        if (!field || !record || !value.len)
            continue;
        if (column->resource.len ? !limits_parse(arena, (void *)((char *)record + field->offset),
                                                 field->limit, column->resource, value)
                                 : !field_set(arena, field, record, value))
            conf_fail_value(arena, reader->file, row.span, column->heading, value);
    }
    if (!is_blank(line, reader->heading.separator))
        conf_fail(arena, reader->file, row.span, "this row has more columns than the heading");
    return row;
}

static Str required(const TableReader *reader, const Row *row, ColumnRole role, const char *noun)
{
    if (!row->cells[role].len)
        conf_fail(reader->arena, reader->file, row->span, "this row names no %s", noun);
    return row->cells[role];
}

static void add_qos(TableReader *reader, Str line)
{
    Qos qos = blank_qos;
    Row row = read_row(reader, line, &qos);
    qos.name = required(reader, &row, COLUMN_NAME, "QOS");
    qos.unknown = reader->unknown;
    VEC_PUSH(reader->arena, reader->cluster->qos, qos);
}

static void add_user(TableReader *reader, const Row *row)
{
    User user = {required(reader, row, COLUMN_USER, "user"), row->cells[COLUMN_DEFAULT_ACCOUNT],
                 .has_no_wckey = reader->heading.has[COLUMN_DEFAULT_WCKEY] &&
                                 !row->cells[COLUMN_DEFAULT_WCKEY].len};
    VEC_PUSH(reader->arena, reader->cluster->accounting.users, user);
}

static void follow_tree(TableReader *reader, Association *account, size_t indent)
{
    if (indent > reader->branch.count)
        return;
    if (indent && !account->parent_name.len)
        account->parent_name = reader->branch.items[indent - 1];
    reader->branch.count = indent;
    VEC_PUSH(reader->arena, reader->branch, account->account);
}

static Str cell_of(const TableReader *reader, Str line, ColumnRole role)
{
    Str cell;
    VEC_EACH (column, reader->heading.columns)
        if (next_cell(&line, reader->heading.separator, &cell) && column->role == role)
            return cell;
    return (Str){0};
}

/* Most users' rows differ from an earlier one only in the name, and are not read again. */
static bool add_if_repeated(TableReader *reader, Str line)
{
    Accounting *accounting = &reader->cluster->accounting;
    Str user = str_trim(cell_of(reader, line, COLUMN_USER));
    if (!user.len || reader->heading.has[COLUMN_DEFAULT_ACCOUNT])
        return false;
    Span name = span_of(line, user);
    reader->key.len = 0;
    buf_add(&reader->key, str_slice(line, 0, name.start));
    buf_add(&reader->key, str_from(line, name.end));
    const Association *earlier = map_get(&reader->users_rows, buf_str(&reader->key));
    if (!earlier)
        return false;
    VEC_PUSH(reader->arena, accounting->associations, *earlier);
    VEC_LAST(accounting->associations)->user = user;
    VEC_LAST(accounting->associations)->rows_after_same =
        (size_t)(VEC_LAST(accounting->associations) - earlier);
    return true;
}

static void add_association(TableReader *reader, Str line)
{
    if (add_if_repeated(reader, line))
        return;
    Association association = {0};
    Row row = read_row(reader, line, &association);
    Str cluster = row.cells[COLUMN_CLUSTER];
    /* `show user withassoc` also lists users who have none. */
    if (reader->heading.has[COLUMN_DEFAULT_ACCOUNT] && !row.cells[COLUMN_ACCOUNT].len)
        return;
    if (reader->only_cluster.len && !str_equal_nocase(cluster, reader->only_cluster))
        return;
    association.account = required(reader, &row, COLUMN_ACCOUNT, "account");
    association.user = row.cells[COLUMN_USER];
    if (!association.user.len)
        follow_tree(reader, &association, row.indent);
    else if (reader->heading.has[COLUMN_DEFAULT_ACCOUNT])
        add_user(reader, &row);
    Accounting *accounting = &reader->cluster->accounting;
    VEC_PUSH(reader->arena, accounting->associations, association);
    if (association.user.len)
        *map_slot(reader->arena, &reader->users_rows,
                  str_copy(reader->arena, buf_str(&reader->key))) =
            VEC_LAST(accounting->associations);
}

/* Takes the table's rows off the text. Those of sacctmgr start in lower case, and headings do not.
 */
static StrList take_rows(const TableReader *reader, Str *text)
{
    StrList rows = {0};
    char separator = reader->heading.separator;
    for (Str rest = *text, line; str_next_line(&rest, &line); *text = rest) {
        if (is_blank(line, separator) || (separator == '|' && !str_has(line, '|')))
            continue;
        if (!str_has(line, separator) ||
            (to_lower(*line.ptr) != *line.ptr && heading_read(reader->arena, line).kind))
            break;
        VEC_PUSH(reader->arena, rows, line);
    }
    return rows;
}

/* A table of one cluster is taken as this one's, whatever it calls it. */
static Str cluster_to_read(const TableReader *reader, const StrList *rows)
{
    Str name = reader->cluster->name, other = {0};
    bool has_several = false;
    VEC_EACH (line, *rows) {
        Str cell = str_trim(cell_of(reader, *line, COLUMN_CLUSTER));
        if (cell.len && str_equal_nocase(cell, name))
            return name;
        has_several |= other.len && cell.len && !str_equal(cell, other);
        other = cell.len ? cell : other;
    }
    if (has_several)
        conf_fail(reader->arena, reader->file, span_of(reader->file->text, rows->items[0]),
                  "this table has several clusters, and none of them is '%.*s'", STR_ARG(name));
    return (Str){0};
}

static bool lists_all_users(const Accounting *accounting)
{
    Str user = {0};
    bool has_root = false, has_several = false;
    VEC_EACH (each, accounting->associations) {
        has_root |= !each->user.len && str_is(each->account, "root");
        has_several |= user.len && each->user.len && !str_equal(each->user, user);
        user = each->user.len ? each->user : user;
        if (has_root && has_several)
            return true;
    }
    return false;
}

static void read_associations(TableReader *reader, const StrList *rows)
{
    Accounting *accounting = &reader->cluster->accounting;
    reader->only_cluster = cluster_to_read(reader, rows);
    accounting->hides_default_qos |= !heading_has_field(&reader->heading, "default_qos");
    /* They must not move while the table is read. */
    accounting->associations.capacity = accounting->associations.count + rows->count;
    accounting->associations.items =
        arena_grow(reader->arena, accounting->associations.items,
                   accounting->associations.count * sizeof(Association),
                   accounting->associations.capacity * sizeof(Association));
    VEC_EACH (line, *rows)
        add_association(reader, *line);
    accounting->lists_all_users = lists_all_users(accounting);
}

/* A column that is missing matters where it could lift another's limit. */
static void read_qos(TableReader *reader, const StrList *rows)
{
    if (!heading_has_field(&reader->heading, "flags"))
        VEC_PUSH(reader->arena, reader->unknown, STR("flags"));
    for (const LimitType *type = limit_types; type < limit_types + LIMIT_KINDS; type++)
        if (type->association_name && !heading_has_field(&reader->heading, type->key))
            VEC_PUSH(reader->arena, reader->unknown, str_of(type->key));
    reader->cluster->qos.count = 0;
    VEC_EACH (line, *rows)
        add_qos(reader, *line);
}

static void read_users(TableReader *reader, const StrList *rows)
{
    if (!reader->cluster->accounting.users.count)
        VEC_RESERVE(reader->arena, reader->cluster->accounting.users, rows->count);
    VEC_EACH (line, *rows) {
        Row row = read_row(reader, *line, NULL);
        add_user(reader, &row);
    }
}

bool accounting_tables_read(Arena *arena, Cluster *cluster, const ConfFile *file)
{
    static void (*const readers[])(TableReader *,
                                   const StrList *) = {[TABLE_QOS] = read_qos,
                                                       [TABLE_ASSOCIATIONS] = read_associations,
                                                       [TABLE_USERS] = read_users};
    bool has_table = false;
    for (Str rest = str_without_bom(file->text), line; str_next_line(&rest, &line);) {
        TableReader reader = {arena, cluster, file, .heading = heading_read(arena, line),
                              .key = buf_new(arena)};
        if (!reader.heading.kind && heading_is_padded(line))
            conf_fail(
                arena, file, span_of(file->text, line),
                "this table cuts its values short; save the output of `sacctmgr -P`, with -P");
        if (!reader.heading.kind)
            continue;
        if (!has_table)
            conf_require_lines(arena, file);
        has_table = true;
        StrList rows = take_rows(&reader, &rest);
        readers[reader.heading.kind](&reader, &rows);
    }
    return has_table;
}
