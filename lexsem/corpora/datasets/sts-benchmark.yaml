title: STS Benchmark sentence similarity
citation: >-
  Daniel Cer, Mona Diab, Eneko Agirre, Iñigo Lopez-Gazpio and Lucia Specia, SemEval-2017 Task 1, SemEval
  (2017).
licence: >-
  CC BY-SA 4.0 for the scores. The sentences remain under the terms of their sources, which include Microsoft
  Research's; see LICENSE.txt beside the files upstream.
base_url: https://raw.githubusercontent.com/j-hedtke/cs221-229/a80771409f37ebf755ef0d2759caec385182fa3f/data/sts-b/
files:
  sts-dev.csv: 5d7e944d8b02734b07bfdb5df67db3420c64bed153fcaa1ba47ad03480cf4234
  sts-test.csv: affe45928a66ee5a708531233c95b7dacbbdc57f974f002a3d32ea0180cf816a
  sts-train.csv: 0f71910b59aa1ad973c5897f0791f3b0965a92b8f82b1a95f3eea9f4162fda82
