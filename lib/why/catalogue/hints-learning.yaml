# Hints for machine learning. They are tried before the general ones.
- name: hint-number-types-differ
  kind: hint
  any_case: true
  pattern: 'expected scalar type|following scalar types|same dtype|dtype.*(?:but|mismatch|expected)|expected.*dtype|unscale FP16|not implemented for .(?:Half|BFloat16|Long|Int|Float|Double)|unsupported ScalarType|only supports? fp16|can.t be cast to the desired|Input type \(.*type \('
  sample: "RuntimeError: expected scalar type Half but found Float"
  cause: Tensors have a data type (dtype) that the operation does not take. This often comes with
    mixed precision (fp16 or bf16), or when code for a GPU runs on the CPU.
  change:
    - Convert the model and its inputs to one type, or use autocast.

- name: hint-autograd
  kind: hint
  any_case: true
  pattern: 'does not require grad|needed for gradient computation|backward through the graph a second|leaf Variable|requires a gradient|empty parameter list|that requires grad'
  sample: "RuntimeError: element 0 of tensors does not require grad"
  cause: PyTorch cannot compute the gradients (autograd). A tensor was changed in place or detached,
    all parameters are frozen, or a graph is used twice. This is a bug in the code or its settings.

- name: hint-batch-of-one
  kind: hint
  any_case: true
  pattern: 'more than 1 value per channel'
  sample: "ValueError: Expected more than 1 value per channel when training"
  cause: Batch normalization got a batch of one sample. That is often the last batch, or the share
    of one GPU.
  change:
    - Set drop_last=True, or use a larger batch size for each GPU.

- name: hint-sequence-too-long
  kind: hint
  any_case: true
  pattern: 'context (?:length|window)|max_model_len|maximum (?:model|sequence) length|max_position_embeddings|prompt.*too long'
  sample: "ValueError: This model's maximum context length is 4096 tokens"
  cause: An input or a setting is longer than the context length (the maximum sequence length) of
    the model.
  change:
    - Shorten or truncate the input, or change the maximum length.

- name: hint-remote-code
  kind: hint
  any_case: true
  pattern: 'trust_remote_code'
  sample: "ValueError: Please pass the argument `trust_remote_code=True`"
  cause: The model or data set brings its own code. The library asks before it runs that, and nobody
    can answer in a job.
  change:
    - If you trust that code, pass trust_remote_code=True.

- name: hint-model-newer-than-library
  kind: hint
  any_case: true
  pattern: 'rope_scaling|Unrecognized configuration class|architectures .* are not supported|untagged enum|Tokenizer class .* does not exist|Dataset scripts are no longer|Unknown (?:layer|optimizer|loss function)'
  sample: "ValueError: `rope_scaling` must be a dictionary with two fields"
  cause: The model or the code was made for another version of the library than the job has.
  change:
    - Install the version that the model needs.

- name: hint-gpu-too-small-for-kernel
  kind: hint
  any_case: true
  pattern: 'out of resource: shared memory|too many resources requested for launch|invalid configuration argument'
  sample: "OutOfResources: out of resource: shared memory"
  cause: A GPU kernel needs more shared memory, registers or threads for each block than this type
    of GPU has.
  change:
    - Use smaller blocks or batches, or ask for a newer type of GPU.

- name: hint-distributed-set-up
  kind: hint
  any_case: true
  pattern: 'port number|coordinator_address|hostfile|process group twice|rendezvous|init_method|MASTER_(?:ADDR|PORT)|node.rank|nproc.per.node'
  sample: "ValueError: port number missing"
  cause: The settings of the distributed run are wrong. The address or port (MASTER_ADDR,
    MASTER_PORT) or a rank may be empty, or the processes were started twice.
  change:
    - Print those variables in the job. Start one launcher on each node.

- name: hint-image-not-read
  kind: hint
  any_case: true
  pattern: '!\s?_?(?:src|img|ssize|image)\w*\.empty\(\)'
  sample: "cv2.error: (-215:Assertion failed) !_src.empty() in function 'cvtColor'"
  cause: OpenCV could not read an image, and went on with an empty one. Its path is wrong, or the
    file is missing or damaged.

- name: hint-hydra-config
  kind: hint
  any_case: true
  pattern: 'In ''\w+'': Could not (?:find|load)|Cannot find primary config|Could not override|MissingConfigException|MissingMandatoryValue|InterpolationKeyError|Error locating target'
  sample: "In 'config': Could not find 'model/large'"
  cause: Hydra does not find a configuration file or a value. Its name or path is wrong, or an
    override is missing.

- name: hint-notebook-code
  kind: hint
  any_case: true
  pattern: 'name ''(?:get_ipython|display)'' is not'
  sample: "NameError: name 'get_ipython' is not defined"
  cause: The code was exported from a Jupyter notebook, and uses commands that only IPython has.
  change:
    - Remove those lines, or run the file with `ipython`.

- name: hint-tokenizer-settings
  kind: hint
  any_case: true
  pattern: 'padding token|chat.template'
  sample: "ValueError: Asking to pad but the tokenizer does not have a padding token."
  cause: The tokenizer lacks a setting that the code needs, such as a padding token or a chat
    template. Base models often have neither.

- name: hint-device-map
  kind: hint
  any_case: true
  pattern: 'meta tensor|device_map|offloaded to'
  sample: "NotImplementedError: Cannot copy out of meta tensor; no data!"
  cause: device_map spreads the model over the GPUs, and offloads what does not fit in their memory.
    That conflicts with moving the model, and with one process for each GPU.
  change:
    - Leave device_map out for distributed training, or ask for more GPU memory.

- name: hint-distribution-of-nan
  kind: hint
  any_case: true
  pattern: 'Expected parameter .* to satisfy the constraint'
  sample: "ValueError: Expected parameter loc of distribution Normal to satisfy the constraint Real()"
  cause: The model's output is not valid, usually NaN, so training has become unstable.
  change:
    - Lower the learning rate, clip the gradients, and check the input.

- name: hint-label-out-of-range
  kind: hint
  any_case: true
  pattern: 'Target -?\d+ is out of bounds|index out of range in self|Class values must be'
  sample: "IndexError: Target 10 is out of bounds."
  cause: A label or a token id is out of range for the number of classes, or for the size of the
    embedding.

- name: hint-checkpoint-missing
  kind: hint
  any_case: true
  pattern: 'no (?:valid )?checkpoints?\b|find a valid checkpoint'
  sample: "ValueError: No valid checkpoint found in output directory"
  cause: The program was told to resume, but the checkpoint is missing. Its path is wrong, or no
    earlier run saved one.
