title: PPDB 1.0, lexical paraphrases of size XL
citation: >-
  Juri Ganitkevitch, Benjamin Van Durme and Chris Callison-Burch, PPDB: The Paraphrase Database, NAACL (2013).
  As prepared by Faruqui et al. (2015).
licence: Not stated; its repository is under the GPL.
base_url: https://raw.githubusercontent.com/mfaruqui/retrofitting/6f4653748e9f5aecf71bb35d69621e0996e68204/lexicons/
files:
  ppdb-xl.txt: 5f753c4569ea8adf4b5571f0baa9102d459a9c29438a84e01be78fbd6bd80656
