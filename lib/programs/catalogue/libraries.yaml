# What a job's modules and variables show of its toolchain. `modules` are words in lower case: openmpi
# is a word of OpenMPI/4.1.5-GCC-12.3.0.
- {modules: [foss*, gompi*], toolchain: [open-mpi, ranks, build-tools], example: module load foss/2023a}
- modules: [openmpi*, ompi]
  variables: [OMPI_*]
  toolchain: [open-mpi, mpi, ranks, build-tools]
  example: module load OpenMPI/4.1.5-GCC-12.3.0
- variables: [OMPI_MCA_rmaps*, PRTE_MCA_rmaps*]
  toolchain: [open-mpi, ranks, oversubscription]
  example: export OMPI_MCA_rmaps_base_oversubscribe=1
- {modules: [iimpi, intel*, oneapi, hydra], toolchain: [hydra, ranks], example: source /opt/intel/oneapi/setvars.sh}
- modules: [impi, mpich*, mvapich*]
  variables: [I_MPI_*, MPICH_*, HYDRA_*]
  toolchain: [hydra, mpi, ranks]
  example: module load mpich
- {modules: [mpi*, "*mpi", snow, petsc*], toolchain: [mpi, ranks], example: module load Rmpi}
- modules: [dist, distributed, ddp, rank, parallel, dask, horovod, jax]
  variables: [MASTER_*, WORLD_SIZE, "*RANK", "*_DISTRIBUTED_DEBUG"]
  toolchain: [ranks]
  example: export MASTER_PORT=29500
- {modules: [lightning], toolchain: [lightning, ranks], example: conda activate lightning}
- {modules: [deepspeed], toolchain: [deepspeed, ranks], example: module load DeepSpeed}
- {modules: [nccl], variables: [NCCL_*], toolchain: [nccl, ranks, build-tools], example: export NCCL_DEBUG=INFO}
- {variables: [NCCL_P2P_DISABLE, NCCL_CUMEM_ENABLE], toolchain: [nccl, ranks, no-peer-access], example: NCCL_P2P_DISABLE=1}
- {variables: [NCCL_*_DISABLE, NCCL_*_LEVEL], toolchain: [nccl, ranks, chosen-transport], example: NCCL_IB_DISABLE=1}
- {modules: [cuda*], toolchain: [cuda, build-tools], example: module load CUDA/12.1}
- {modules: [cudnn, gcc*, cmake], toolchain: [build-tools], example: module load gcc/12}
# The names of AMD's GPUs count too.
- modules: [rocm*, lumi, instinct, radeon, mi50, mi60, mi1*, mi2*, mi3*]
  variables: [ROCM_*, ROCR_*, HIP_*, MIOPEN_*]
  toolchain: [rocm]
  example: module load rocm/6.0
- variables: [APPTAINER_NV*, SINGULARITY_NV*, APPTAINER_ROCM, SINGULARITY_ROCM]
  toolchain: [container-gpus]
  example: export APPTAINER_NV=1
