# Hints for sequencing and genetics. They are tried before the general ones.
- name: hint-read-groups
  kind: hint
  any_case: true
  pattern: 'read.?group|@RG\b|sample list cannot be|single sample mode'
  sample: "[E::bwa_set_rg] the read group line is not started with @RG"
  cause: The reads' read group (@RG) is missing or written wrongly, or names several samples.
  change:
    - Give the aligner a read group with ID and SM, or add one with `samtools addreplacerg`.

- name: hint-chromosome-too-long
  kind: hint
  any_case: true
  pattern: 'cannot be stored in a (?:bai|tbi)|csi index'
  sample: "Region 536870913..536870999 cannot be stored in a bai index"
  cause: A chromosome is longer than 512 Mb, which only a CSI index can hold.
  change:
    - Index with -c.

- name: hint-chromosome-names
  kind: hint
  any_case: true
  pattern: '\b(?:chromosome|contig|seqname|seqlevel)s?\b.*(?:not (?:found|present|in\b|defined|match)|invalid|unknown|missing|differ)|(?:invalid|unknown|unrecognized|missing) (?:chromosome|contig)'
  sample: "Error: Invalid chromosome code 'scaffold_1' on line 5"
  cause: A chromosome or contig name is not one that the reference or the program knows. Names can
    differ, such as chr1 and 1, or come from another genome build.
  change:
    - Use the same reference for all files. For other names, PLINK needs --allow-extra-chr.

- name: hint-pairing
  kind: hint
  any_case: true
  pattern: 'paired.end.*single.end|single.end.*paired.end|no paired.end'
  sample: "ERROR: Paired-end reads were detected in single-end read library"
  cause: The reads are paired-end and the options say single-end, or the other way round.

- name: hint-annotation
  kind: hint
  any_case: true
  pattern: '(?<![\w.])G[TF]F3?\b|gene.identifier|gene_id|transcript_id'
  sample: "ERROR: failed to find the gene identifier attribute in the GTF file"
  cause: The annotation (GTF or GFF) is not in the format that the program expects, or lacks an
    attribute such as gene_id.
  change:
    - Convert it with `gffread -T`, or name the right attribute.

- name: hint-too-little-coverage
  kind: hint
  any_case: true
  pattern: 'No disjointigs|(?:low|insufficient|not enough) (?:\w+ )?(?:coverage|depth)|coverage (?:is )?too low|kmer coverage histogram|(?:too few|not enough) (?:reads|k-?mers|seqs|sequences)'
  sample: "ERROR: No disjointigs were assembled"
  cause: There are too few usable reads. The coverage is too low or uneven, or the read type or
    genome size is set wrongly.

- name: hint-chemistry
  kind: hint
  any_case: true
  pattern: 'chemistry (?:choice|detect)|detect\w* (?:the )?chemistry|correct barcodes|input FASTQs'
  sample: "ERROR: No input FASTQs were found for the requested parameters."
  cause: The FASTQ files do not fit the run. Their names, the sample prefix, the chemistry or the
    reference may be wrong.

- name: hint-all-filtered
  kind: hint
  any_case: true
  pattern: '\ball (?:\w+ ){0,2}(?:were |have been )?(?:removed|excluded|filtered)|\bno (?:\w+ ){1,2}(?:remain|left|pass)'
  sample: "Error: All variants removed due to missing genotype data"
  cause: A filter removed everything, so the data is empty. Its limits are too strict, or the ids in
    two files do not match.

- name: hint-sample-sheet
  kind: hint
  any_case: true
  pattern: 'sample.?sheet|pipeline parameters'
  sample: "ERROR ~ Validation of pipeline parameters failed!"
  cause: A parameter or the sample sheet is not valid. Often a file in it does not exist, or a
    column is missing.
  change:
    - Read the list below the message, and use absolute paths.

- name: hint-wildcards
  kind: hint
  any_case: true
  pattern: 'wildcards|wildcard (?:name|value|constr)'
  sample: "Target rules may not contain wildcards."
  cause: Snakemake cannot work out a rule's wildcards. The first rule or the target must name real
    files, and inputs may use only the wildcards of the outputs.

- name: hint-names-too-long
  kind: hint
  any_case: true
  pattern: '(?:contig id|identifier|header|sequence name).*(?:too long|must <=)'
  sample: "Contig ID must <= 37 chars long"
  cause: The names of the sequences are too long for this program.
  change:
    - Shorten the FASTA headers.

- name: hint-quality-encoding
  kind: hint
  any_case: true
  pattern: 'quality encoding|phred|high quality score'
  sample: "Error: Unable to detect quality encoding"
  cause: The quality scores have another encoding (Phred+33 or +64) than the program expects, or the
    file has no reads.

- name: hint-samples-not-matched
  kind: hint
  any_case: true
  pattern: '(?:sample|individual)s?\b.*(?:not exist|not (?:found|present)|in common)|no (?:overlapping|common|matching) (?:sample|individual|snp|variant)'
  sample: "Error: subset called for sample that does not exist in header"
  cause: The ids of the samples or variants do not match between the input files.

- name: hint-alleles
  kind: hint
  any_case: true
  pattern: '3\+ alleles|multi-?allelic|allele.*mismatch'
  sample: "Error: 5 variants with 3+ alleles present."
  cause: Variants have more than two alleles, or other alleles in each file. Their strands or genome
    builds may differ.
