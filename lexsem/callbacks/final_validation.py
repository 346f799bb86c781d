from typing import Any

from pytorch_lightning import Callback, Trainer


class FinalValidation(Callback):
    """Validates after the last step, whichever limit ends training, so that the last weights compete for `best.ckpt`.

    It must run after Lightning's `Timer`, which requests the stop at `max_time`.
    """

    def on_train_batch_end(self, trainer: Trainer, *_: Any) -> None:
        is_last_epoch = trainer.current_epoch + 1 == trainer.max_epochs
        if trainer.global_step == trainer.max_steps or (is_last_epoch and trainer.is_last_batch):
            trainer.should_stop = True  # Lightning validates on a request to stop, but not on reaching a limit.
        if trainer.should_stop and trainer.check_val_every_n_epoch:
            trainer.check_val_every_n_epoch = 1
