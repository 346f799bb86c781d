title: WNUT 2016, named entities in tweets
citation: >-
  Benjamin Strauss, Bethany Toma, Alan Ritter, Marie-Catherine de Marneffe and Wei Xu, Results of the WNUT16 Named
  Entity Recognition Shared Task, WNUT (2016).
licence: Not stated. The repository is under GPL-3.0.
base_url: https://raw.githubusercontent.com/aritter/twitter_nlp/65f3d77134c40d920db8d431c5c6faef1c051c94/data/annotated/wnut16/data/
files:
  dev: d555eff2d24f05b032a17d892dda766f8e4dc0436404c17f4c1c6841472928fd
  test: 4d96d1908d4fdda27f3738bfb83d26e9b9e0996e22d8e0788de7c11c25af6896
  train: 5ec9db29c87fbf424860688fff08a485f6112137b930bb4799288399db9e153d
