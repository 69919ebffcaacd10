"""What the pages call the engine's methods."""

RULE_TITLES = {
    "mfi": "Maximum information (MFI)",
    "mlwi": "Likelihood-weighted (MLWI)",
    "mpwi": "Posterior-weighted (MPWI)",
    "mei": "Expected information (MEI)",
    "mepv": "Least expected variance (MEPV)",
    "kl": "Kullback–Leibler (KL)",
    "klp": "Posterior Kullback–Leibler (KLP)",
}
ESTIMATOR_TITLES = {
    "eap": "Posterior mean (EAP)",
    "map": "Posterior mode (MAP)",
    "ml": "Maximum likelihood (ML)",
    "wle": "Weighted likelihood (WLE)",
}
