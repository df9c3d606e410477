# Hints for R, MATLAB and statistics. They are tried before the general ones.
- name: hint-one-level
  kind: hint
  any_case: true
  pattern: '2 or more levels|fewer than (?:two|2) (?:levels|groups|classes)|only one class|one class present|at least (?:2|two) classes|same value for all samples|exactly 2 levels'
  sample: "contrasts can be applied only to factors with 2 or more levels"
  cause: A variable has only one value (level, group or class) in this part of the data. Often a
    filter or missing values removed the others.

- name: hint-collinear
  kind: hint
  any_case: true
  pattern: 'not full rank|rank.deficient|collinear|confounded'
  sample: "the model matrix is not full rank"
  cause: Variables of the model are collinear (confounded), so its matrix is singular.
  change:
    - Remove the variable that follows from the others.

- name: hint-too-few-samples
  kind: hint
  any_case: true
  pattern: 'larger (?:sample )?than (?:the )?population|n_splits|least populated class|n_neighbors|n_components|perplexity|more cluster cent|(?:too few|not enough) (?:\S+ )?(?:observations|samples|cells|points)|strictly less than min|must have n >= 2'
  sample: "cannot take a sample larger than the population"
  cause: The data has too few samples for this setting.
  change:
    - Check how much is left after filtering, or lower the setting.

- name: hint-samples-differ
  kind: hint
  any_case: true
  pattern: 'ncol\(.*== ?nrow\(|nrow\(.*== ?ncol\(|inconsistent numbers of samples|variable lengths differ'
  sample: "ncol(countData) == nrow(colData) is not TRUE"
  cause: Two tables do not have the same samples. The numbers of their rows and columns do not
    match.

- name: hint-class-from-other-version
  kind: hint
  any_case: true
  pattern: 'invalid class .*object|superclass .* not defined|not provided by package|Can.t get attribute'
  sample: "invalid class \"LogMap\" object: superclass \"mMatrix\" not defined"
  cause: A saved object or an installed package was made with another version of a package, or of
    your code.
  change:
    - Use that version, or install the packages that depend on it again.

- name: hint-file-not-opened
  kind: hint
  any_case: true
  pattern: 'Invalid file identifier|invalid connection|cannot open file'
  sample: "Invalid file identifier. Use fopen to generate a valid file identifier."
  cause: A file could not be opened. Its path or its directory does not exist, or you have no
    permission.
