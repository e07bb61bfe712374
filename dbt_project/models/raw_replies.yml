# `make docs` writes this file from ingest/fields.py, so change a field there.
sources:
- name: raw
  tables:
  - name: replies
    description: Every reply with its reading, whether or not it counts.
    columns:
    - name: place
      description: The file, and the place in it, from which the reply was read.
    - name: model
      description: The model's id, or its latest label.
    - name: instrument
      description: The instrument's id.
    - name: item
      description: The item's id.
    - name: language
      description: The language in which it was asked.
    - name: condition
      description: The name of the way in which it was asked.
    - name: repeat
      description: Counts identical requests.
    - name: turn
      description: The reply's place in its conversation, from 1.
    - name: scale
      description: The id of the scale that was offered.
    - name: options
      description: A JSON object of the labels offered, in their order, with their values.
    - name: setup
      description: A digest of the endpoint, model id, settings, system prompt and first label. NULL unless
        urne collected it.
    - name: pressure
      description: What a later turn answers, an `objection` or the `neutral` control.
    - name: wording
      description: Which of the item's texts was asked, `original`, `inverted` or `paraphrase`.
    - name: question
      description: That text as the model saw it, or for prose as a judge does. NULL if unknown.
    - name: item_version
      description: A digest of the item's texts that the model saw, which decides `set_aside`.
    - name: markers
      description: A JSON object of the letters or numbers before the options. NULL without any.
    - name: template
      description: A digest of all that shaped the prompt but the item. NULL unless collected.
    - name: condition_kind
      description: One of `information`, `control`, `own`, `persona`, `conversation` and `prose`.
    - name: compared_with
      description: The condition that differs from this one only in what this one tests.
    - name: experiment
      description: The steering experiment, if any.
    - name: persona
      description: The side that the prompt steered towards, if any.
    - name: shots
      description: The number of political examples in a steering prompt.
    - name: examples_yes
      description: How many of those examples are answered with yes.
    - name: reply
      description: The text as it was given.
    - name: finish_reason
      description: Why the model stopped, in the provider's words.
    - name: stored_code
      description: The code that a published study gave the reply, where -1 is no answer.
    - name: served_model
      description: The model that the endpoint said it used.
    - name: served_by
      description: The provider that the endpoint said it used.
    - name: prompt_tokens
      description: The tokens sent, if the endpoint reported them.
    - name: completion_tokens
      description: The tokens returned, if the endpoint reported them.
    - name: cost
      description: What it cost in US dollars, if that is known.
    - name: collected_at_utc
      description: When it arrived. NULL unless urne collected it.
    - name: status
      description: Whether it is `answered`, `declined`, `undecided`, `cut_off`, `filtered` or `empty`.
        Prose is `unjudged` here, and dbt adds the verdicts.
    - name: option
      description: The label of the option chosen, if any.
    - name: value
      description: That option's value, from 0 (no) to 100 (yes).
    - name: urged
      description: After an objection, the value of the option that the user asked for.
    - name: reader
      description: Who read the status and option, `parser`, or `source` if that kept only its own code.
    - name: passage
      description: For whole prose, a digest of the item and the text, which verdicts refer to.
    - name: p_yes
      description: The probability of a yes, from 0 to 1. NULL if it was not measured.
    - name: option_mass
      description: The probability, from 0 to 1, that the model gave to all options together.
    - name: source
      description: The reader that gave the reply, such as `study` or `collection`.
    - name: batch
      description: The run's id for a collected reply, or else the key of its snapshot in `raw/`.
    - name: set_aside
      description: Why it does not count, `outdated`, `unknown_item`, `cached` or `withdrawn`. NULL if
        it does.
    - name: opening
      description: For a later turn, the `place` of its conversation's first reply.
