# Every kind of key that version 1 has. Later versions must go on reading this file.
version: 1
job-name: "a #1"
time: 1:30:00
mail-type: [END, FAIL]
mail-user: someone@example.org
requeue: true
hold: false
gpus: 2
vram: 25G
template: apptainer
parameters:
  image: tools.sif
modules: [apptainer]
environment:
  SEED: 010
setup:
  - mkdir -p results
command: [python, train.py, first try]
