package ptahydb.workbench.compare;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedChange;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonParent;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.ComparisonUndecided;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelKnowledge.State;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;
import ptahydb.workbench.schema.Values;

/**
 * Ptah's policy for one comparison: a provider keeps what was declared, invents no object and no
 * knowledge, and changes a facet only where both sides are known.
 */
final class ComparisonAudit {

  /** One side of the request. */
  private record Side(Map<Slot, ComparisonRecord> records, Coverage coverage, Set<Key> owners) {

    boolean names(Slot slot) {
      return records.containsKey(slot) || coverage.stated(slot).isPresent();
    }

    /** A value that is present is known, unless a claim about it says otherwise. */
    boolean holdsKnown(Slot slot) {
      return records.containsKey(slot)
          && coverage.stated(slot).map(Coverage.COMPLETE::equals).orElse(true);
    }
  }

  private final CompareModelsRequest request;
  private final boolean facets;
  private final String separator;
  private final Side desired;
  private final Side current;

  /** Also checks the request, whose values and claims came from the provider. */
  ComparisonAudit(ModelComparison service, CompareModelsRequest request, IdentifierRules rules) {
    this.request = request;
    this.facets = service.getPlacement() == ModelComparison.Placement.FACETS;
    this.separator = rules.getSchemaSeparator();
    this.desired = side(request.getDesired(), ComparisonParent::getDesired);
    this.current = side(request.getCurrent(), ComparisonParent::getCurrent);
    checkInput(desired, request.getDesired());
    checkInput(current, request.getCurrent());
  }

  void check(ComparedModels reply) {
    checkRecords(reply.getDesired().getRecordsList());
    checkKinds(reply.getDesired().getCoverage().getKindsList());
    checkClaims(reply.getDesired().getCoverage());
    Set<Slot> answered = new HashSet<>();
    for (ComparedChange change : reply.getChangesList()) {
      Slot slot = new Slot(change.getKind(), change.getSubject());
      require(
          answered.add(slot) && isCompared(slot), "changes, or changes twice, the unrelated", slot);
      require(
          !change.getValue().getChangeSemantics().getReplacesOwner(),
          "asks Ptah to replace the owner for",
          slot);
      if (facets) {
        checkFacetChange(slot);
      }
    }
    for (ComparisonUndecided undecided : reply.getUndecidedList()) {
      Slot slot = new Slot(undecided.getKind(), undecided.getSubject());
      require(
          answered.add(slot) && (!undecided.hasSubject() || isRelated(slot)),
          "leaves undecided the unrelated or already answered",
          slot);
    }
  }

  private Side side(ComparisonState state, Predicate<ComparisonParent> present) {
    return new Side(
        state.getRecordsList().stream().collect(Collectors.toMap(Slot::of, record -> record)),
        new Coverage(state.getCoverage(), separator),
        request.getParentsList().stream()
            .filter(present)
            .map(parent -> Key.of(parent.getSubject()))
            .collect(Collectors.toSet()));
  }

  private void checkInput(Side side, ComparisonState state) {
    for (Slot slot : side.records().keySet()) {
      require(
          facets ? side.owners().contains(slot.subject()) : slot.isObject(),
          "has no place on its side for",
          slot);
      require(
          side.coverage().of(slot).getState() != State.ABSENT,
          "is told of the absent yet present",
          slot);
    }
    for (ComparisonSubjectCoverage claim : state.getCoverage().getSubjectsList()) {
      require(!facets || isOwned(Slot.of(claim)), "has no owner for the claim on", Slot.of(claim));
    }
  }

  private void checkRecords(List<ComparisonRecord> returned) {
    Map<Slot, ComparisonRecord> unreturned = new HashMap<>(desired.records());
    for (ComparisonRecord record : returned) {
      Slot slot = Slot.of(record);
      ComparisonRecord declared = unreturned.remove(slot);
      if (declared != null) {
        require(
            Values.same(declared.getValue(), record.getValue())
                && (!facets || declared.getTargetsList().equals(record.getTargetsList())),
            "alters the declared",
            slot);
      } else if (facets) {
        require(
            desired.owners().contains(slot.subject())
                && (current.records().containsKey(slot)
                    || desired.coverage().of(slot).getState() == State.DEFAULTED),
            "invents",
            slot);
        require(record.getTargetsCount() == 0, "invents targets for the adopted", slot);
      } else {
        require(isCompared(slot), "invents", slot);
      }
    }
    unreturned.keySet().forEach(slot -> require(false, "discards the declared", slot));
  }

  private void checkKinds(List<ComparisonKindCoverage> returned) {
    List<ComparisonKindCoverage> sent = request.getDesired().getCoverage().getKindsList();
    boolean addsOnlyIgnorance =
        returned.stream()
            .filter(kind -> !sent.contains(kind))
            .flatMap(kind -> kind.getSourcesList().stream())
            .allMatch(source -> source.getOutside().getState() == State.UNINSPECTED);
    if (!returned.containsAll(sent) || !addsOnlyIgnorance) {
      throw Failure.rejected(
          "the comparison %s changes what the sources describe", request.getComparisonId());
    }
  }

  private void checkClaims(ComparisonCoverage returned) {
    Coverage after = new Coverage(returned, separator);
    for (ComparisonCoverage claims : List.of(returned, request.getDesired().getCoverage())) {
      for (ComparisonSubjectCoverage claim : claims.getSubjectsList()) {
        Slot slot = Slot.of(claim);
        require(isRelated(slot), "makes a claim on the unrelated", slot);
        require(mayClaim(slot, after.of(slot)), "changes or invents knowledge of", slot);
      }
    }
  }

  /** Only what the sources leave unknown may be filled in, and only from what the read knows. */
  private boolean mayClaim(Slot slot, ModelKnowledge claimed) {
    ModelKnowledge declared = desired.coverage().of(slot);
    if (!Coverage.isUnknown(declared)) {
      return claimed.equals(declared);
    }
    return Coverage.isUnknown(claimed)
        || claimed.getState() == current.coverage().of(slot).getState()
        || (claimed.getState() == State.COMPLETE && current.holdsKnown(slot));
  }

  private void checkFacetChange(Slot slot) {
    require(
        desired.owners().contains(slot.subject()) && current.owners().contains(slot.subject()),
        "changes, on an owner that is itself created or dropped,",
        slot);
    require(
        !desired.coverage().stated(slot).map(Coverage::isUnknown).orElse(false)
            && (desired.records().containsKey(slot)
                || !Coverage.isUnknown(desired.coverage().of(slot))),
        "changes the undescribed",
        slot);
    require(
        !Coverage.isUnknown(current.coverage().of(slot)) || current.holdsKnown(slot),
        "changes the unread",
        slot);
  }

  private boolean isCompared(Slot slot) {
    return facets ? isOwned(slot) : slot.isObject() && (desired.names(slot) || current.names(slot));
  }

  /** A claim about a table speaks of the objects that belong to it. */
  private boolean isRelated(Slot slot) {
    return isCompared(slot) || isOwned(slot);
  }

  private boolean isOwned(Slot slot) {
    return desired.owners().contains(slot.subject()) || current.owners().contains(slot.subject());
  }

  private void require(boolean holds, String deed, Slot slot) {
    if (!holds) {
      throw Failure.rejected("the comparison %s %s %s", request.getComparisonId(), deed, slot);
    }
  }
}
