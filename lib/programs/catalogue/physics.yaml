# Plasmas, light, stars, particles and neurons.
- names: [warpx, warpx.*, picongpu, smilei, Gadget2, Gadget4, GIZMO, Arepo]
  kind: mpi
  example: srun ./Gadget4 param.txt
# ATLAS has a framework named athena too, whose jobs give no -i.
- {names: [athena], example: athena options.py}
- {names: [athena], when: [-i], kind: mpi, example: srun athena -i athinput.blast}
- {names: [nrniv, gkyl, cmsRun, meep], traits: [may-be-mpi], example: nrniv model.hoc}
- {names: [openmc], traits: [may-be-mpi], threads: {options: [-s, --threads], variables: [OMP_NUM_THREADS]}, example: openmc -s 4}
