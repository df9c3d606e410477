version: 1
job-name: train
time: 2:00:00
gpus: 2
vram: 25G
mail-type: [END, FAIL]
modules: [cuda/12.4]
environment:
  DATA: /data/my set
setup:
  - source venv/bin/activate
command: [python, train.py, --title, first try]
