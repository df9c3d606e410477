# sbgen must be on PATH. Files that are not job scripts, and pages that show none, are passed over.
- id: sbgen
  name: sbgen
  description: Check Slurm job scripts, and those shown in Markdown pages.
  entry: sbgen lint --only-jobs
  language: system
  types: [text]
  require_serial: true
- id: sbgen-fix
  name: sbgen (fix)
  description: The same, after applying the safe fixes.
  entry: sbgen lint --only-jobs --fix
  language: system
  types: [text]
  require_serial: true
