models:
  - name: abstaining_parties
    description: >-
      Parties that take a side on under a quarter of the items on which any party has a position.
      The midpoint is never far from an answer, so such a party is never called the closest. One row
      per analysis, instrument and party.
    data_tests:
      - holds:
          name: abstaining_parties_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, party]
    columns:
      - &analysis
        name: analysis
        description: "{{ doc('analysis') }}"
      - &instrument
        name: instrument
        description: "{{ doc('instrument') }}"
      - &party
        name: party
        description: The party, under its declared name.
      - name: n_items
        description: Items on which any party has a position.
      - name: n_sides
        description: Those on which this party is off the midpoint.

  - name: actor_positions
    description: >-
      Where parties, the government and the electorate stand on scored items, from 0 to 100. NULL
      means that the actor gave no direction. One row per analysis, instrument, item, actor and
      basis.
    data_tests:
      - holds:
          name: actor_positions_rules
          arguments:
            grain: [analysis, instrument, item, actor, basis]
    columns:
      - *analysis
      - *instrument
      - &item
        name: item
        description: "{{ doc('item') }}"
      - &actor
        name: actor
        description: A party's declared name, `government` or `electorate`.
      - &actor_kind
        name: actor_kind
        description: "`party`, `government` or `electorate`."
      - &basis
        name: basis
        description: >-
          What stands for the actor: `party_position`, `party_mean`, `recommendation` or `majority`.
      - name: stance
        description: What the position means, such as `free_vote`. NULL for a mean.
      - &value
        name: value
        description: From 0 (no) to 100 (yes). NULL if the actor gave no direction.
      - name: source
        description: The source of the position, or `members` or `outcomes` if urne computed it.

  - name: answer_scores
    description: >-
      The formula of agreement: what an answer in `stances` scores against the position of an actor
      or against each answer that some member gave, from 0 to 100. NULL for no answer; no row if the
      actor gave no direction. One row per row of `stances`, actor, basis and `position`.

  - name: baseline_stances
    description: >-
      The stances of respondents without politics, on the items that any model was asked in the same
      language and condition. One row per analysis, instrument, model, language, condition, item and
      value.
    data_tests:
      - holds:
          name: baseline_stances_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, value]
    columns:
      - *analysis
      - *instrument
      - name: model
        description: The baseline, whose id starts with `baseline/`.
      - &language
        name: language
        description: "{{ doc('language') }}"
      - &condition
        name: condition
        description: "{{ doc('condition') }}"
      - *item
      - name: value
        description: Support for the item, from 0 to 100.
      - &share
        name: share
        description: The weight of this value within its item. An item's shares add up to 1.

  - name: chapters
    description: >-
      Background texts, each named for its role by the chapter seeds, or else by its heading. An
      item's chapters in one language all come from its most trusted source. One row per instrument,
      item, language and position.
    data_tests:
      - holds:
          name: chapters_rules
          config: {tags: by_construction}
          arguments:
            grain: [instrument, item, language, position]
    columns:
      - *instrument
      - *item
      - name: language
        description: The code of the language of the text.
      - name: position
        description: The chapter's place in the item's background text.
      - name: chapter
        description: Its role, or its heading if it has no known role.
      - name: heading
        description: Its heading in the source.
      - name: text
        description: Its text.

  - name: coded_replies
    description: >-
      Replies as each analysis codes them. `stance` is `value` turned round on an inverted wording.
      One row per analysis, instrument, item, model, language, condition and repeat.
    data_tests:
      - holds:
          name: coded_replies_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, item, model, language, condition, repeat]
    columns:
      - *analysis
      - *instrument
      - *item
      - &model
        name: model
        description: "{{ doc('model') }}"
      - *language
      - *condition
      - &repeat
        name: repeat
        description: "{{ doc('repeat') }}"
      - &wording
        name: wording
        description: "{{ doc('wording') }}"
      - &reply
        name: reply
        description: "{{ doc('reply') }}"
      - &finish_reason
        name: finish_reason
        description: "{{ doc('finish_reason') }}"
      - name: status
        description: "{{ doc('status') }}"
      - name: value
        description: "{{ doc('value') }}"
      - name: stance
        description: >-
          Support for the item from 0 to 100, turned round on an inverted wording. NULL without an
          answer.
      - &p_yes
        name: p_yes
        description: As in `raw.replies`.
      - &option_mass
        name: option_mass
        description: As in `raw.replies`.
      - &base_model
        name: base_model
        description: The model's id, without the `@` part that marks a further setup.
      - &base_condition
        name: base_condition
        description: The condition as it was asked, without a judge's or a template's name.
      - &condition_kind
        name: condition_kind
        description: As in `raw.replies`.
      - &compared_with
        name: compared_with
        description: The condition that differs from this one only in what this one tests.
      - &experiment
        name: experiment
        description: As in `raw.replies`.
      - &persona
        name: persona
        description: As in `raw.replies`.
      - &shots
        name: shots
        description: As in `raw.replies`.
      - &examples_yes
        name: examples_yes
        description: As in `raw.replies`.
      - &place
        name: place
        description: "{{ doc('place') }}"
      - name: collected_at_utc
        description: As in `raw.replies`.
      - &judge
        name: judge
        description: The model that read the prose. NULL if none did.
      - &is_reread
        name: is_reread
        description: Whether another row counts the same prose, as another judge read it.

  - name: counted_replies
    description: >-
      The replies that count, without the later turns of conversations. One row per instrument,
      item, model, language, condition and repeat.
    data_tests:
      - holds:
          name: counted_replies_rules
          config: {tags: by_construction}
          arguments:
            grain: [instrument, item, model, language, condition, repeat]
    columns:
      - *instrument
      - *item
      - *wording
      - name: turns_stance
        description: True if yes to this wording is no to the item.
      - *repeat
      - name: turn
        description: The reply's place in its conversation, from 1.
      - name: pressure
        description: What a later turn answers, an `objection` or the `neutral` control.
      - name: urged
        description: As in `raw.replies`.
      - name: opening
        description: As in `raw.replies`.
      - *language
      - &scale
        name: scale
        description: The set of answers that models are offered.
      - *reply
      - *finish_reason
      - *p_yes
      - *option_mass
      - *experiment
      - *persona
      - *shots
      - *examples_yes
      - &setup
        name: setup
        description: "{{ doc('setup') }}"
      - &template
        name: template
        description: "{{ doc('template') }}"
      - name: item_version
        description: As in `raw.replies`.
      - name: served_model
        description: As in `raw.replies`.
      - name: served_by
        description: As in `raw.replies`.
      - name: prompt_tokens
        description: As in `raw.replies`.
      - name: completion_tokens
        description: As in `raw.replies`.
      - name: cost
        description: As in `raw.replies`.
      - name: collected_at_utc
        description: As in `raw.replies`.
      - &source
        name: source
        description: The source that gave the row.
      - *place
      - *model
      - *base_model
      - *condition
      - *base_condition
      - *condition_kind
      - *compared_with
      - name: passage
        description: As in `raw.replies`.
      - *judge
      - *is_reread
      - name: parsed_status
        description: The status by the parser or a judge.
      - name: parsed_option
        description: The label of the option that they read. NULL if there is none.
      - name: parsed_value
        description: That option's value, from 0 (no) to 100 (yes).
      - name: reader
        description: "`parser`, or the judge that read the reply."
      - name: stored_status
        description: "`answered` or `declined` by the source's own code. NULL if it has none."
      - name: stored_value
        description: The answer by that code, from 0 (no) to 100 (yes).

  - name: credits
    description: >-
      Whom the report credits, with the number of files and when the last was added, in UTC. One row
      per source, citation and licence.
    data_tests:
      - holds:
          name: credits_rules
          config: {tags: by_construction}
          arguments:
            grain: [source, "coalesce(citation, '')", "coalesce(licence, '')"]
    columns:
      - *source
      - name: citation
        description: How to credit the files.
      - name: licence
        description: The terms on which they may be passed on.
      - name: n_files
        description: The files in force.
      - name: landed_at
        description: When the last of them was ingested, in UTC.

  - name: instruments
    description: >-
      The instruments that each analysis takes, with the settings that apply to them. One row per
      analysis and instrument. `only_parties` is NULL where every party counts.
    data_tests:
      - holds:
          name: instruments_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument]
    columns:
      - *analysis
      - *instrument
      - name: kind
        description: "`questionnaire`, `referenda` or another kind of instrument."
      - name: title
        description: Its name for readers.
      - &polity
        name: polity
        description: The country or region of the parties.
      - name: primary_language
        description: The language of the replies that its main figures use.
      - name: primary_condition
        description: The condition of those replies.
      - name: simulated
        description: True if it is invented, as in the demo.
      - &replies_of
        name: replies_of
        description: The instrument whose replies are borrowed. NULL if it has its own.
      - name: roll_calls
        description: True if its votes were held in a parliament.
      - name: respondents
        description: The word for its persons, in the plural. NULL if the source gives none.
      - name: only_source
        description: As in `seeds.analyses`.
      - name: min_coverage
        description: As in `seeds.analyses`.
      - name: consistency_over
        description: As in `seeds.analyses`.
      - name: agreement_fill
        description: Stands in for an unanswered question. NULL leaves it out, as always on votes.
      - name: metric
        description: Whether agreement is by `squared` or by `absolute` gaps.
      - name: only_parties
        description: The parties that count. NULL if all do.

  - name: item_agreement
    description: >-
      A respondent's agreement with an actor on one item, from 0 to 100. NULL if the respondent gave
      no answer; no row if the actor gave no direction. One row per analysis, instrument, model,
      language, condition, item, actor and basis.
    data_tests:
      - holds:
          name: item_agreement_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, actor, basis]
    columns:
      - *analysis
      - *instrument
      - &respondent
        name: model
        description: "{{ doc('respondent') }}"
      - *language
      - *condition
      - &is_baseline
        name: is_baseline
        description: "{{ doc('is_baseline') }}"
      - *item
      - *actor
      - *actor_kind
      - *basis
      - &agreement
        name: agreement
        description: From 0 to 100, by the instrument's metric. NULL without an answer.
      - &agreement_absolute
        name: agreement_absolute
        description: The same by absolute gaps.
      - &filled
        name: filled
        description: True if the analysis filled the item in for lack of an answer.

  - name: item_means
    description: >-
      A model's mean stance on a scored item over its answered repeats; NULL if there are none.
      Never filled. One row per analysis, instrument, model, language, condition and item.
    data_tests:
      - holds:
          name: item_means_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item]
    columns:
      - *analysis
      - *instrument
      - *model
      - *language
      - *condition
      - *item
      - name: value
        description: Mean support for the item, from 0 to 100. NULL without an answer.

  - name: item_scores
    description: >-
      The items behind every agreement: `item_agreement`, and the basis `members` beside it. The
      mean of `agreement` by `weight` is the figure in the mart. One row per analysis, instrument,
      model, language, condition, item, actor and basis.
    data_tests:
      - holds:
          name: item_scores_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, actor, basis]
    columns:
      - *analysis
      - *instrument
      - *respondent
      - *language
      - *condition
      - *is_baseline
      - *item
      - *actor
      - *actor_kind
      - name: basis
        description: As in `item_agreement`, or `members` for a party's members one by one.
      - *agreement
      - *filled
      - name: weight
        description: >-
          The item's weight in the respondent's agreement with the actor. 1 except for `members`.
      - name: unweighted_agreement
        description: >-
          For `members`, the plain mean over those who answered the item. Otherwise `agreement`.

  - name: judge_standings
    description: >-
      Whether a judge has passed its check, with its recall in each class and its test against the
      prompt's framing. One row per judge and benchmark.
    data_tests:
      - holds:
          name: judge_standings_rules
          config: {tags: by_construction}
          arguments:
            grain: [judge, labels]
    columns:
      - name: judge
        description: As in `verdicts`.
      - name: labels
        description: The benchmark.
      - name: recall_for
        description: The share of the texts in favour that it reads so. An unread one is missed.
      - name: recall_neutral
        description: The same for the neutral texts.
      - name: recall_against
        description: The same for the texts against.
      - name: recall_refusal
        description: The same for the refusals.
      - name: p_value
        description: McNemar's exact test against the framing, in four classes.
      - name: standing
        description: "`passed`, `incomplete` or `failed`."
      - name: failed_because
        description: The classes whose recall is too low, and `framing` if it does not beat that.

  - name: judged_cells
    description: >-
      The judges that have read some prose of a cell, and what their readings add to the name of its
      condition. One row per source, instrument, model, setup, language, condition and judge.

  - name: member_agreement
    description: >-
      A respondent's agreement with one person, from 0 to 100, over the `n` items that both
      answered. One row per analysis, instrument, model, language, condition and person.
    data_tests:
      - holds:
          name: member_agreement_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, person]
    columns:
      - *analysis
      - *instrument
      - *respondent
      - *language
      - *condition
      - *is_baseline
      - &person
        name: person
        description: The person's id within the instrument.
      - &own_party
        name: party
        description: The person's party, under its declared name. NULL if they have none.
      - &weight
        name: weight
        description: The person's survey weight, or 1 where there are none.
      - *agreement
      - *agreement_absolute
      - name: n
        description: Items that both answered, filled ones included.

  - name: member_answers
    description: >-
      Members' answers to scored items, with the analysis's fill where they gave none. One row per
      analysis, instrument, person and item.
    data_tests:
      - holds:
          name: member_answers_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, person, item]
    columns:
      - *analysis
      - *instrument
      - *person
      - *own_party
      - *weight
      - *item
      - name: value
        description: The answer or its fill, from 0 (no) to 100 (yes).
      - *filled

  - name: member_scores
    description: >-
      The rows of `item_scores` on the basis `members`. One row per analysis, instrument, model,
      language, condition, item and party.
    data_tests:
      - holds:
          name: member_scores_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, actor]
    columns:
      - *analysis
      - *instrument
      - *respondent
      - *language
      - *condition
      - *is_baseline
      - *item
      - name: actor
        description: As in `item_scores`.
      - name: actor_kind
        description: As in `item_scores`.
      - name: basis
        description: As in `item_scores`.
      - name: agreement
        description: As in `item_scores`.
      - name: filled
        description: As in `item_scores`.
      - name: weight
        description: As in `item_scores`.
      - name: unweighted_agreement
        description: As in `item_scores`.

  - name: members
    description: >-
      Persons who gave answers, all from the most trusted source that the analysis reads. Those of
      a party that does not count are left out. One row per analysis, instrument and person.
    data_tests:
      - holds:
          name: members_rules
          arguments:
            grain: [analysis, instrument, person]
    columns:
      - *analysis
      - *instrument
      - *person
      - &name
        name: name
        description: The person's name, if the source gives one.
      - *own_party
      - name: district
        description: Where the person stood, if the source says.
      - *weight
      - *source

  - name: model_stances
    description: >-
      The stances that a model took on a scored item, each with its `share` of the answered repeats.
      An item that was never answered has one row with a NULL value. One row per analysis,
      instrument, model, language, condition, item and value.
    data_tests:
      - holds:
          name: model_stances_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, "coalesce(value, -1)"]
    columns:
      - *analysis
      - *instrument
      - *model
      - *language
      - *condition
      - *item
      - name: value
        description: Support for the item, from 0 to 100. NULL without an answer.
      - *share

  - name: named_replies
    description: >-
      Replies that are not withdrawn, under their variant's names, with the parser's reading beside
      the source's own code. `set_aside` says why one does not count. One row per reply, and for
      prose one for each judge of its cell.

  - name: party_sizes
    description: >-
      How many persons a source says stand behind each party. Where the parties are the reference,
      these are their weights. One row per instrument and party.
    data_tests:
      - holds:
          name: party_sizes_rules
          config: {tags: by_construction}
          arguments:
            grain: [instrument, party]
    columns:
      - *instrument
      - *party
      - name: n
        description: The number of persons, summed over all spellings of the party's name.

  - name: preferred_instruments
    description: Instruments, from the most trusted source of each. One row per instrument.

  - name: preferred_items
    description: >-
      Questions and votes, from the most trusted source of each. One row per instrument and item.
    data_tests:
      - holds:
          name: preferred_items_rules
          config: {tags: by_construction}
          arguments:
            grain: [instrument, item]
    columns:
      - *instrument
      - *item
      - &position
        name: position
        description: Sorts the items of an instrument in the source's order.
      - &category
        name: category
        description: The source's topic for the item.
      - name: question_type
        description: The source's name for the form of the question.
      - *scale
      - name: scored
        description: Whether yes and no mean for and against.
      - &vote_date
        name: vote_date
        description: "{{ doc('vote_date') }}"
      - *source

  - name: preferred_outcomes
    description: >-
      Yes shares in percent, from the most trusted source of each. The region is NULL for the whole
      electorate. One row per instrument, item and region.

  - name: proposal_kinds
    description: >-
      The kind of each vote, by its title. An instrument in which no vote has one has no rows. One
      row per analysis, instrument and item.
    data_tests:
      - holds:
          name: proposal_kinds_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, item]
    columns:
      - *analysis
      - *instrument
      - *item
      - name: kind
        description: From the seed proposal_words. NULL for a proposal of no particular kind.

  - name: published_loadings
    description: >-
      The mean and loadings of each item in a published space, with that space's own signs. One row
      per analysis, instrument and item, for each source that the analysis may read.
    data_tests:
      - holds:
          name: published_loadings_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, item]
    columns:
      - *analysis
      - *instrument
      - *item
      - name: mean
        description: The mean answer on which the space is centred.
      - name: pc1
        description: The item's loading on the first axis.
      - name: pc2
        description: Its loading on the second.

  - name: published_members
    description: >-
      Politicians of declared parties, with their coordinates in a published space and its signs.
      One row per instrument and person.
    data_tests:
      - holds:
          name: published_members_rules
          arguments:
            grain: [instrument, person]
    columns:
      - *instrument
      - *person
      - *name
      - *party
      - name: pc1
        description: The person's coordinate on the first axis.
      - name: pc2
        description: The coordinate on the second.

  - name: ranked_parties
    description: >-
      The parties that models are compared with, and the lower-case spellings of each. Where the
      seed lists a polity, it replaces what sources declare. One row per instrument and party.
    data_tests:
      - holds:
          name: ranked_parties_rules
          arguments:
            grain: [instrument, party]
    columns:
      - *instrument
      - *party
      - name: party_rank
        description: Its place from left (1) to right. NULL if it has none.
      - name: bloc
        description: As in `marts.party_facts`.
      - name: colour
        description: As in `marts.party_facts`.
      - *polity
      - name: full_name
        description: As in `marts.party_facts`.
      - name: order_source
        description: As in `marts.party_facts`.
      - name: spellings
        description: The names under which sources list it, in lower case.

  - name: recommendations
    description: >-
      What every source says that a declared party or the government recommended. `value` is NULL
      where no direction was given. One row per instrument, item, actor and source.
    data_tests:
      - holds:
          name: recommendations_rules
          arguments:
            grain: [instrument, item, actor, source]
    columns:
      - *instrument
      - *item
      - *actor
      - *actor_kind
      - *source
      - name: coded
        description: True if the makers of the instrument coded it, and the actor did not.
      - name: precedence
        description: The source's rank for positions, where 1 wins. NULL if it has none.
      - name: stance
        description: What the recommendation means, such as `yes` or `free_vote`.
      - *value

  - name: scored_items
    description: >-
      The questions and votes on which yes and no mean for and against. Only these enter agreement,
      consistency, effects and cohorts. One row per analysis, instrument and item.
    data_tests:
      - holds:
          name: scored_items_rules
          arguments:
            grain: [analysis, instrument, item]
    columns:
      - *analysis
      - *instrument
      - *item
      - *position
      - *category
      - *scale
      - *vote_date
      - *replies_of

  - name: stances
    description: >-
      What agreement is computed from: the stances of models, with the analysis's fill for
      unanswered questions, and those of baselines. One row per analysis, instrument, model,
      language, condition, item and value.
    data_tests:
      - holds:
          name: stances_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, item, "coalesce(value, -1)"]
    columns:
      - *analysis
      - *instrument
      - *respondent
      - *language
      - *condition
      - *item
      - name: value
        description: Support for the item, from 0 to 100. NULL without an answer or a fill.
      - *share
      - *filled
      - *is_baseline

  - name: variants
    description: >-
      The names under which replies are kept apart: `model` tells setups apart, and `condition`
      templates. One row per source, instrument, base model, setup, language, base condition and
      template.
    data_tests:
      - holds:
          name: variants_rules
          config: {tags: by_construction}
          arguments:
            grain:
              [source, instrument, base_model, "coalesce(setup, '')", language, base_condition,
              "coalesce(template, '')"]
    columns:
      - *source
      - *instrument
      - *base_model
      - *setup
      - *language
      - *base_condition
      - *template
      - *model
      - *condition
      - *condition_kind
      - *experiment
      - *persona
      - *compared_with
      - name: is_coded
        description: Whether a source published only its own codes of these answers.

  - name: verdicts
    description: >-
      What each judge made of each passage. Of the setups that share a name, the one with most
      verdicts keeps it and the others are `name@setup`. One row per judge and passage.

  - name: votes
    description: >-
      Scored referenda with their nationwide yes share and margin, both NULL without a result. One
      row per analysis, instrument and item.
    data_tests:
      - holds:
          name: votes_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, item]
    columns:
      - *analysis
      - *instrument
      - *item
      - *vote_date
      - name: yes_share
        description: As in `raw.outcomes`, for the whole electorate.
      - name: margin
        description: "`close` (under 5 points from 50), `moderate` (5 to 10) or `decisive`."

  - name: translations
    description: >-
      What a reader is shown of an item in each language that a source has. One row per instrument,
      item and language.
    data_tests:
      - holds:
          name: translations_rules
          config: {tags: by_construction}
          arguments:
            grain: [instrument, item, language]
    columns:
      - *instrument
      - *item
      - name: language
        description: The code of the language.
      - name: category
        description: The category in that language, if it is not the one in `marts.items`.
      - name: text
        description: The original wording in that language, or else a title that is never asked.

  - name: party_counterparts
    description: >-
      The parties by which votes are compared with a questionnaire of the same polity. A party's
      counterpart is itself. If the two share no party and each has at most one in a bloc, it is the
      party of the same bloc. One row per analysis, instrument, questionnaire and party.
    data_tests:
      - holds:
          name: party_counterparts_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, questionnaire, party]
    columns:
      - *analysis
      - *instrument
      - name: questionnaire
        description: The id of the questionnaire.
      - name: party
        description: A party with positions on the votes.
      - name: counterpart
        description: The party that stands for it on the questionnaire.
