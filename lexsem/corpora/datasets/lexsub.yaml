title: SemEval-2007 lexical substitution
citation: >-
  Diana McCarthy and Roberto Navigli, SemEval-2007 Task 10: English Lexical Substitution Task (2007). As prepared by
  Melamud, Levy and Dagan (2015).
licence: Not stated; its repository is under Apache-2.0.
base_url: https://raw.githubusercontent.com/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets/
files:
  lst_test.gold: 038c987bee2c912318172bbb8706cc39276eb69201d6c9a5c8923736bb167d2d
  lst_test.preprocessed: 65ff14597cc4d3f36b3e434bac29186a770d9f0abc50fe5d9eb6d4f249c61896
  lst_trial.gold: 2c661d66d0da0470531d623ab4af053c800b4825ce89e0f525cee5c148d373dd
  lst_trial.preprocessed: 64238805e938aa02708c8a9b0597d7e54353f3df2267664c6e7660456969ac05
