package ptahydb.sandbox.yql;

import java.util.List;

/** One part of CREATE TOPIC or ALTER TOPIC. */
public sealed interface TopicClause {

  /** WITH or SET. */
  record SetSettings(List<Setting> settings) implements TopicClause {}

  /** RESET. */
  record Reset() implements TopicClause {}

  /** A consumer, declared or added. */
  record AddConsumer(String name, List<Setting> settings) implements TopicClause {}

  /** ALTER CONSUMER with SET or RESET. */
  record ChangeConsumer(String name, List<Setting> settings, List<String> resets)
      implements TopicClause {}

  /** DROP CONSUMER. */
  record DropConsumer(String name) implements TopicClause {}
}
