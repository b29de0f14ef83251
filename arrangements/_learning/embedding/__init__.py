"""A map of items from their texts: the BeerMapper pipeline of Nowak (2013).

words       texts -> TF-IDF vectors -> each text's nearest neighbours, by scikit-learn
ordinal     lists of neighbours -> points that keep their order
front       `embed_texts`
"""
