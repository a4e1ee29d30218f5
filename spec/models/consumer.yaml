record: TopicConsumer
about: A named reader of a topic, which keeps its own position.
noun: consumer
placement: part
settings:
  name:
    type: text
    required: true
    native: name
  important:
    type: boolean
    default: false
    native: important
  read_from:
    type: instant
    default: 1970-01-01T00:00:00Z
    native: read_from
  supported_codecs:
    type: choices
    record: TopicCodec
    native: supported_codecs.codecs
  availability_period:
    type: duration
    min: PT1S
    requires: topic_consumer_availability_period
    native: availability_period
  transfer:
    type: boolean
    observed_only: true
    about: Whether a transfer reads through it. A declaration that leaves such a consumer out keeps it.
  partial:
    type: boolean
    observed_only: true
    about: Whether it holds more than these settings, which dropping it and adding it again would lose.
