# Hints for chemistry, physics and climate. They are tried before the general ones.
- name: hint-force-field
  kind: hint
  any_case: true
  pattern: 'residue topology|atom ?type \S+ not found|no default \S+ ?\S* types|unable to find \w+ param|no such moleculetype|not found in rtp|does not have a type|no template found for residue|coeffs are not set|find vdW param'
  sample: "Residue 'LIG' not found in residue topology database"
  cause: The force field has no parameters for a residue, an atom type or a bond. Its name differs,
    or a topology or parameter file is not included.

- name: hint-topology-differs
  kind: hint
  any_case: true
  pattern: 'does not match topology|number of atoms.*(?:match|differ|inconsist)|natom.*(?:match|differ)|atom count'
  sample: "number of coordinates in coordinate file does not match topology"
  cause: The topology and the coordinates have different numbers of atoms, so they do not belong
    together.
  change:
    - Check the list of molecules in the topology.

- name: hint-grompp-warnings
  kind: hint
  any_case: true
  pattern: 'maxwarn|Too many warnings|errors? in input file\(s\)'
  sample: "Too many warnings (1)."
  cause: The preprocessor found problems in the input, and printed its warnings or errors above.
  change:
    - Fix those. Use -maxwarn only for warnings that are harmless.

- name: hint-box-too-small
  kind: hint
  any_case: true
  pattern: 'cut-?off.*(?:box|cell)|(?:box|cell).*cut-?off|minimum allowed (?:cell )?size'
  sample: "The cut-off length is longer than half the shortest box vector"
  cause: The simulation box, or the share of one rank, is too small for the cut-off. A box that
    shrinks can also mean an unstable run.

- name: hint-package-not-built
  kind: hint
  any_case: true
  pattern: '(?:unrecognized|unknown) (?:pair|fix|compute|bond|angle|atom|kspace|dump) style'
  sample: "ERROR: Unrecognized pair style 'reax/c'"
  cause: This build of LAMMPS lacks the package for that style, or the style has another name in
    this version.
  change:
    - '`lmp -h` lists the styles. Load or compile a build with that package.'

- name: hint-charge-and-spin
  kind: hint
  any_case: true
  pattern: 'multiplicity'
  sample: "The combination of multiplicity 1 and 35 electrons is impossible."
  cause: The charge and the spin multiplicity in the input do not fit the number of electrons.

- name: hint-basis-set
  kind: hint
  any_case: true
  pattern: '(?:out of range for|unrecognized|unknown|no) .{0,30}\bbasis\b|\bbasis\b.*not (?:assigned|available|found|defined|on)'
  sample: "Atomic number out of range for 6-31G basis set."
  cause: The basis set is misspelt or missing, or does not cover one of the elements.

- name: hint-geometry
  kind: hint
  any_case: true
  pattern: 'FormBX|distance matrix|interatomic distance|atoms? .*(?:too close|overlap)|internal coordinate|Tors failed|Bend failed|Linear angle'
  sample: "FormBX had a problem."
  cause: The geometry is bad. Atoms are too close, or lie in a line, where internal coordinates
    fail.
  change:
    - Check the structure and its units. Restart from the last geometry, or optimize in Cartesian
      coordinates.

- name: hint-route-syntax
  kind: hint
  any_case: true
  pattern: 'QPErr|Last state='
  sample: "Last state= \"GCL\""
  cause: The route section has a syntax error, such as a misspelt keyword.

- name: hint-pseudopotential
  kind: hint
  any_case: true
  pattern: 'POTCAR|pseudo.?pot|readpp|\.upf\b'
  sample: "Error in routine readpp (1): file ./Si.upf not found"
  cause: A pseudopotential file (such as POTCAR) is missing, or does not fit the elements of the
    structure.
  change:
    - Check its path, and the number and order of the elements.

- name: hint-occupations
  kind: hint
  any_case: true
  pattern: 'charge is wrong|smearing|system is metallic|too few bands|number of bands is not|NBANDS'
  sample: "charge is wrong: smearing is needed"
  cause: The electrons do not fit the bands. A metal needs smearing, and enough empty bands.

- name: hint-symmetry
  kind: hint
  any_case: true
  pattern: 'IBZKPT|SGRCON|INVGRP|PRICEL|SYMPREC|checkallsym|incommensurate|with symmetry|symmetry (?:operation|equivalent)'
  sample: "internal error in subroutine IBZKPT"
  cause: The program cannot work out the symmetry of the cell, or the k-points do not fit it.
  change:
    - Give the cell more digits, change the tolerance (SYMPREC), or turn symmetry off.

- name: hint-band-parallelism
  kind: hint
  any_case: true
  pattern: '\b(?:NPAR|NCORE|KPAR)\b'
  sample: "this is only possible if NPAR=number of nodes"
  cause: NPAR, NCORE or KPAR does not fit this kind of calculation, or the number of MPI ranks.
  change:
    - Remove those tags, or make them divide --ntasks.

- name: hint-boundary-condition
  kind: hint
  any_case: true
  pattern: 'patchField|patch type|boundary condition|in dictionary'
  sample: "Cannot find patchField entry for inlet"
  cause: An entry or a boundary condition is missing from the case, does not fit the mesh, or is for
    another version.

- name: hint-dates-not-covered
  kind: hint
  any_case: true
  pattern: 'time (?:stamp|slice|record)s?\b|\b(?:date|time)s?\b.{0,40}(?:not found|out of range|outside|not in (?:the )?file)|matching time|before (?:the )?first|after (?:the )?last'
  sample: "Cannot find field with valid time stamp"
  cause: The input or restart data does not cover the date that the run needs.
  change:
    - Compare the start and the end of the run with the times in those files.

- name: hint-netcdf-content
  kind: hint
  any_case: true
  pattern: 'NetCDF: (?:Variable|Attribute) not found|NetCDF: (?:Start\+count|Index exceeds|Invalid dimension)|namelist and input file'
  sample: "NetCDF: Variable not found"
  cause: A NetCDF file lacks a variable, or has other dimensions than the namelist says. It was
    probably made for another grid or version of the model.
  change:
    - Compare `ncdump -h FILE` with the settings.

- name: hint-netcdf-limit
  kind: hint
  any_case: true
  pattern: 'violate format constraints|not representable'
  sample: "NetCDF: One or more variable sizes violate format constraints"
  cause: A variable is too large for the file's NetCDF format, or a value is too large for its type.
    Huge values can mean an unstable run.
  change:
    - Write NetCDF-4 or CDF5, and check the values.

- name: hint-no-solution
  kind: hint
  any_case: true
  pattern: 'Unable to retrieve attribute ''(?:x|objval)''|infeasible'
  sample: "AttributeError: Unable to retrieve attribute 'X'"
  cause: The solver has no solution. The model is infeasible, or the solver stopped at a limit
    first.

- name: hint-record-length
  kind: hint
  any_case: true
  pattern: 'requires too much data|past end of record|unformatted file|record length'
  sample: "forrtl: severe (67): input statement requires too much data"
  cause: A binary file does not have the records that the program expects. It was written for
    another grid, precision or byte order (endianness).

- name: hint-own-time-limit
  kind: hint
  any_case: true
  pattern: 'Maximum CPU time exceeded|max_seconds|wall.?(?:clock|time).*(?:exceed|reached)'
  sample: "Maximum CPU time exceeded"
  cause: The program stopped at a time limit, which its own input may set.
  change:
    - Raise that limit and --time, or continue from the restart files.

- name: hint-file-shared
  kind: hint
  any_case: true
  pattern: 'CLOSE error|cannot overwrite existing|already opened in another'
  sample: "forrtl: severe (28): CLOSE error, unit 10"
  cause: Several processes or jobs probably use the same file at the same time. That happens when a
    serial program is started once for each task.

- name: hint-index-group
  kind: hint
  any_case: true
  pattern: 'index group|No such group'
  sample: "Group LIG was not found in the list of index groups."
  cause: The input names a group that the index file does not have.
  change:
    - Create it with `gmx make_ndx`, and pass the file with -n.

- name: hint-atoms-outside-box
  kind: hint
  any_case: true
  pattern: 'assign all atoms'
  sample: "ERROR: Did not assign all atoms correctly"
  cause: Atoms of the data file lie outside the box, or its format does not fit the atom style.
