def judge_claims(connection, analyses):
    return []
