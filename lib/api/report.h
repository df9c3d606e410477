/* Handing a report to the caller of the public API. */
#ifndef API_REPORT_H
#define API_REPORT_H

#include "lint/lint.h"

/* Calls report_add for each file. All that the findings point to must live in report->arena. */
typedef void ReportMaker(Report *report, const void *argument);

/* The whole body of an API function that gives a report. */
sbgen_status api_make_report(sbgen_report **report, ReportMaker *make, const void *argument,
                             sbgen_error *error);

#endif
