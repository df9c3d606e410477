#!/bin/bash
#SBATCH --gpus=2                  # two GPUs for the job, on any nodes
#SBATCH --gres=VramPerGpu:25G     # a floor per card: it filters nodes and is not consumed
#SBATCH --ntasks=1
#SBATCH --cpus-per-task 1
#SBATCH --mem=30000

srun python train.py
