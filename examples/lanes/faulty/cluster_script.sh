#!/bin/bash
#SBATCH --cpus-per-task={{ num_gpu * 8 }}
#SBATCH --gres=gpu:{{ num_gpu }}
#SBATCH --mem={{ ram_gb }}G
{{ run_cmd }}
