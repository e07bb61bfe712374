{{ consistency(across='condition', within='language') }}
