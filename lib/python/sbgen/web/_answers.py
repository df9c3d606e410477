"""What the page may ask. Each answer is the library's own."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

from .. import Context, Error, RefusedError, Settings, UsageError, __version__
from ._request import Request

QUESTIONS = ("choices", "write", "check", "fix", "migrate")
REQUEST_LIMIT_BYTES = 256 * 1024
SCRIPT_NAME = "job.sh"
CLUSTER_MEMBERS = ("name", "slurm_version", "user", "partitions", "accounts", "qos")  # the page shows no nodes

Form = Mapping[str, str]
Answer = dict[str, Any]


class Answers:
    def __init__(self, settings: Settings) -> None:
        Context(**settings).close()  # renews the snapshot now, because no request may run or write anything
        self._settings: Settings = {**settings, "offline": True, "untrusted": True}
        self._context = Context(**self._settings)

    def to(self, question: str, form: Form) -> Answer:
        """`question` is one of QUESTIONS."""
        try:
            answer: Answer = getattr(self, "_" + question)(form)
        except Error as error:
            answer = {"problem": str(error)}
        return answer

    def _choices(self, form: Form) -> Answer:
        context = self._context = Context(**self._settings)  # so that loading the page again shows a changed cluster
        try:
            known = context.cluster()
            cluster = {member: getattr(known, member) for member in CLUSTER_MEMBERS}
        except UsageError:  # none is known
            cluster = None
        return {
            "cluster": cluster,
            "templates": [each for each in context.templates() if not each.is_lane and not each.reads_list],
            "notice": context.notice,
            "version": __version__,
            "limit": REQUEST_LIMIT_BYTES,
        }

    def _write(self, form: Form) -> Answer:
        request = Request(form, self._settings)
        # In `--comment --write=FILE`, the library would take the second word for a value, but the command would obey it.
        for option in request.bare_options:
            with contextlib.suppress(RefusedError):
                self._context.new(arguments=[option])
        job = self._context.new(**request.keywords)
        return {"job": job, "line": request.line, "summary": self._context.show(job.script)}

    def _check(self, form: Form) -> Answer:
        script = form.get("script", "")
        report = self._context.lint(script, name=SCRIPT_NAME)
        rules = {finding.rule for finding in report.findings}
        try:
            summary = self._context.show(script)
        except Error:  # the findings say why
            summary = None
        explanations = {rule.name: rule.explanation for rule in self._context.rules() if rule.name in rules}
        return {"report": report, "explanations": explanations, "summary": summary}

    def _fix(self, form: Form) -> Answer:
        return {"script": self._context.fix(form.get("script", ""), name=SCRIPT_NAME)}

    def _migrate(self, form: Form) -> Answer:
        return {"job": self._context.new(form.get("script", ""))}
