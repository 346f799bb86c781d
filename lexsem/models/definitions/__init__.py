"""Definition modeling (Mickus 2022, chapter 4). Only `module` imports Lightning."""
