"""A lattice to readings. The grammar is the rows of data/; the code here knows no Japanese but what offers.py writes."""
