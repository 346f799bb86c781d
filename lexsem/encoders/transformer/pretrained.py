"""Loading of a `transformers` model and its tokenizer from the Hub or a directory."""

from pathlib import Path
from typing import Any

import torch
import transformers

from lexsem.encoders.loading_errors import report_loading_errors
from lexsem.encoders.model_files import ModelFiles
from lexsem.encoders.transformer.input_format import XL_LEXEME_MARKS, XL_LEXEME_NAME, InputFormat
from lexsem.encoders.transformer.tokenizer_file import apply_class_defaults, find_tokenizer_class
from lexsem.errors import InputError
from lexsem.runtime.storage import compute_fingerprint

# On a GPU, `transformers` would download kernels from the Hub and run them, or fail without a network.
FLOAT32_LOADING_OPTIONS: dict[str, Any] = {"dtype": torch.float32, "use_kernels": False}


class PretrainedModel(ModelFiles):
    """The files of a `transformers` model. Only the config is loaded by the constructor.

    Attributes:
        config: The `transformers` config.
        input_format: The format that lexsem fine-tuned the model with, or the default one.
    """

    def __init__(self, name: str | Path, revision: str | None = None) -> None:
        if Path(name).expanduser().is_file():
            raise InputError(
                f"{name} is a file. A Transformer is a directory or a .ckpt file; word vectors need a StaticEncoder."
            )
        super().__init__(name, revision)
        self.config = self._load_pretrained(transformers.AutoConfig)
        self.input_format = InputFormat.read_from_config(self.config) or InputFormat()

    def load_tokenizer(self, raw: bool = False) -> Any:
        """Loads the tokenizer that `tokenizer.json` describes; with `raw` or without that file, `AutoTokenizer`'s."""
        tokenizer_config = self.read_json("tokenizer_config.json")
        tokenizer_class = find_tokenizer_class(self.config, tokenizer_config)
        has_file = self.find_file("tokenizer.json") is not None
        if has_file and not (raw or self.input_format.raw):
            tokenizer = self._load_pretrained(transformers.TokenizersBackend)
            apply_class_defaults(tokenizer, tokenizer_class, tokenizer_config)
        elif has_file or not issubclass(tokenizer_class, transformers.PythonBackend):
            tokenizer = self._load_pretrained(transformers.AutoTokenizer)
        else:
            raise InputError(
                f"{self.name} has no tokenizer.json, and {tokenizer_class.__name__} gives no character offsets, which "
                "locate a target's tokens. Use a model with that file, such as FacebookAI/xlm-roberta-base."
            )
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
            raise InputError(f"{self.name} has no tokenizer that gives character offsets (tokenizer.json).")
        return tokenizer

    def resolve_input_format(self, tokenizer: Any, marks: tuple[str, ...] | None, raw: bool) -> InputFormat:
        """Returns the format that the model was trained on, overridden by an encoder's options.

        Args:
            tokenizer: The model's tokenizer. If it has XL-LEXEME's marks as added tokens, they are the default.
            marks: Marks that replace the model's default marks, or None.
            raw: Whether to ignore the model's format.
        """
        if marks is None and not raw:
            marks = self.input_format.marks
            # A fine-tuned model keeps its base model's added tokens, whichever marks it was then trained with.
            is_fine_tuned = self.input_format.raw or InputFormat.read_from_config(self.config) is not None
            has_mark_tokens = tokenizer.get_added_vocab().keys() >= set(XL_LEXEME_MARKS)
            if not is_fine_tuned and (has_mark_tokens or self.name.lower() == XL_LEXEME_NAME):
                marks = XL_LEXEME_MARKS
        return InputFormat(raw or self.input_format.raw, marks or ())

    def load_body(self) -> Any:
        """Loads the frozen float32 model without a head. For an encoder-decoder, returns only its encoder."""
        model = self._load_model(self.body_class)
        return model.get_encoder() if self.has_decoder_stack else model

    @property
    def body_class(self) -> Any:
        """The `transformers` auto class that matches the saved weights."""
        is_encoder_checkpoint = any(name.endswith("EncoderModel") for name in self.config.architectures or ())
        if is_encoder_checkpoint and type(self.config) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
            return transformers.AutoModelForTextEncoding
        return transformers.AutoModel

    @property
    def has_decoder_stack(self) -> bool:
        """Whether the model is an encoder-decoder that was saved with its decoder, unlike a `T5EncoderModel`."""
        return self.config.is_encoder_decoder and self.body_class is transformers.AutoModel

    @property
    def output_dimension(self) -> int:
        """The width of the output of `load_body`, which OPT can project to less than its hidden size."""
        config = self.config.get_text_config(encoder=True)
        return getattr(config, "word_embed_proj_dim", None) or config.hidden_size

    @property
    def has_masked_lm(self) -> bool:
        """Whether the model was saved with a masked language model head."""
        names = " ".join(self.config.architectures or ())
        return "ForMaskedLM" in names or ("ForPreTraining" in names and self.config.model_type != "electra")

    def load_masked_lm(self) -> Any:
        """Loads the frozen float32 model with its masked language model head, or raises an `InputError`."""
        if type(self.config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING or self.config.is_encoder_decoder:
            raise InputError(f"{self.name} is not a masked language model.")
        return self._load_model(transformers.AutoModelForMaskedLM)

    def load_with_head(self, auto_class: Any, description: str) -> Any:
        """Loads the frozen float32 model with a head, using the current `config`.

        Args:
            auto_class: A `transformers` auto class, such as `AutoModelForCausalLM`.
            description: The type of model that it loads, for the error message, such as "a causal language model".
        """
        if type(self.config) not in auto_class._model_mapping:
            raise InputError(f"{self.name} is not {description}.")
        return self._load_model(auto_class, config=self.config)

    def _load_model(self, auto_class: Any, **options: Any) -> Any:
        model, loading_info = self._load_pretrained(
            auto_class, **options, **FLOAT32_LOADING_OPTIONS, output_loading_info=True
        )
        if missing_keys := sorted(key for key in loading_info["missing_keys"] if "pooler" not in key):
            raise InputError(f"{self.name} has no weights for {missing_keys[0]}, which would be randomly initialized.")
        return model.eval().requires_grad_(False)

    def _load_pretrained(self, auto_class: Any, **options: Any) -> Any:
        with report_loading_errors(self.name):
            loaded = auto_class.from_pretrained(self.name, revision=self.revision, trust_remote_code=False, **options)
        if self.revision is None and self._compute_directory_fingerprint() != self._directory_fingerprint:
            raise InputError(f"The files in {self.name} changed after the encoder was created. Create a new encoder.")
        return loaded


class UntrainedModel(PretrainedModel):
    """The tokenizer and architecture of `trained`, with weights that are randomly initialized from `seed`."""

    has_masked_lm = False

    def __init__(self, trained: PretrainedModel, seed: int) -> None:
        vars(self).update(vars(trained))
        self.seed, self.identity = seed, compute_fingerprint(trained.identity, seed, torch.__version__)

    def _load_model(self, auto_class: Any, **options: Any) -> Any:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            return auto_class.from_config(self.config, dtype=torch.float32).eval().requires_grad_(False)
