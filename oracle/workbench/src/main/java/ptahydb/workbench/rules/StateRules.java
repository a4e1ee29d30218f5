package ptahydb.workbench.rules;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.RecordKey;

/** The records of one side of a comparison, which also carry a table's features to a planner. */
final class StateRules {
  private StateRules() {}

  /** A state of standalone objects, which cannot be excluded as facets can. */
  static void objects(
      Target target, Field state, Representation representation, Collection<String> kinds) {
    state.each("records").forEach(record -> record.present("value"));
    facets(target, state, representation, kinds);
  }

  static void facets(
      Target target, Field state, Representation representation, Collection<String> kinds) {
    state.must(state.isSet(), "must be set").present("coverage");
    state.at("representation").is(representation);
    records(target, state.each("records"), representation, kinds);
    CoverageRules.ofComparison(target, state.at("coverage"), representation, kinds);
  }

  static Map<RecordKey, Field> records(
      Target target, List<Field> records, Representation representation, Collection<String> kinds) {
    values(target, records, representation, kinds);
    return Field.distinct(records, Identities::recordKey);
  }

  /** Each holder has a value of its kind, or excludes that kind for the targets it names. */
  static void values(
      Target target, List<Field> holders, Representation representation, Collection<String> kinds) {
    for (Field holder : holders) {
      holder.at("kind").among(kinds, "a kind that this list may hold");
      holder.names("targets");
      if (holder.has("value")) {
        holder.at("value.value").keeps(holder, "kind");
      } else {
        holder.must(holder.has("targets"), "must have a value, or the targets it is excluded for");
      }
    }
    ValueRules.batch(
        target,
        holders.stream().map(holder -> holder.at("value")).filter(Field::isSet).toList(),
        representation);
  }

  static void ownedBy(List<Field> holders, Collection<String> ownerKinds) {
    for (Field holder : holders) {
      holder.at("subject.kind").among(ownerKinds, "a kind that may own this facet");
    }
  }
}
