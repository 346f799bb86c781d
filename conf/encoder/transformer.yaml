# A Transformer. `name` can also be a vector file, word2vec-sample, random, or a checkpoint of trained vectors, for
# which only `scope` and `window` change the vectors.
_target_: lexsem.encoders.opening.open_encoder
# The default is google-bert/bert-base-uncased, or a multilingual model if data.language is not en.
name: ${default_encoder:}  # a name on the Hugging Face Hub, a directory, or a fine-tuned checkpoint
pooling: mean  # mean, sum, first or all_but_last
scope: ${oc.select:scope,target}  # target, sentence, window or window_without_target
window: 3  # words on each side of the target, for the window scopes
terms: null  # a subset of [input,attention,feed_forward,bias], whose sum replaces each hidden state
marks: null  # inserted around each target, as in ["<t>","</t>"]; null for the model's default, [] for none
raw_inputs: false  # true disables the start token, leading space, default marks and sentence-transformers settings
precision: auto  # auto, 32, bf16 or int8
device: null  # null selects a CUDA GPU if there is one, and else the CPU
max_tokens: null  # a limit on the input length, if lower than the model's
batch_tokens: null  # null is 1024 on a CPU and 32768 on a GPU
cache: true
cache_gigabytes: 10
