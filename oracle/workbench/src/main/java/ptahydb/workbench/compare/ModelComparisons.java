package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedChange;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.ComparisonUndecided;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;
import ptahydb.workbench.schema.Validation;

/**
 * The provider's comparison of its own models, one call for each service.
 *
 * @param effective the declared values, and the held ones the provider leaves as they are
 */
record ModelComparisons(Features effective, List<PlanningChange> changes) {

  static ModelComparisons run(
      Target target, DesiredSchema desired, Features current, Owners owners) {
    Set<String> uncompared = new TreeSet<>();
    for (Features side : List.of(desired.features(), current)) {
      side.coverage().getKindsList().forEach(kind -> uncompared.add(kind.getModel().getKind()));
    }
    List<ComparisonRecord> records = new ArrayList<>();
    ComparisonCoverage.Builder coverage = ComparisonCoverage.newBuilder();
    List<PlanningChange> changes = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    List<String> rotated = new ArrayList<>();
    for (ModelComparison service :
        target.engine().getComparisonsList().stream()
            .sorted(Comparator.comparing(ModelComparison::getPlacement))
            .toList()) {
      List<String> kinds = uncompared.stream().filter(service.getKindsList()::contains).toList();
      if (!kinds.isEmpty()) {
        kinds.forEach(uncompared::remove);
        CompareModelsRequest request = request(target, service, kinds, desired, current, owners);
        ComparisonAudit audit =
            new ComparisonAudit(service, request, target.engine().getIdentifiers());
        ComparedModels reply = target.call(ProviderGrpc.getCompareModelsMethod(), request);
        audit.check(reply);
        reply
            .getResolvedRequestsList()
            .forEach(one -> rotated.add(request.getRequests(one.getRequest()).getWritten()));
        records.addAll(reply.getDesired().getRecordsList());
        coverage.mergeFrom(reply.getDesired().getCoverage());
        reply.getChangesList().forEach(change -> changes.add(planned(change)));
        reply.getUndecidedList().forEach(one -> undecided.add(line(one)));
      }
    }
    ComparisonState untouched = desired.features().state(uncompared);
    if (untouched.getRecordsCount() + current.state(uncompared).getRecordsCount() > 0) {
      throw Failure.rejected("no service compares the models %s", uncompared);
    }
    for (String secret : target.rotations()) {
      if (Collections.frequency(rotated, secret) != 1) {
        throw new Failure("--rotate-secret %s does not name exactly one declared secret", secret);
      }
    }
    Validation.refuseAny(undecided);
    changes.sort(
        Comparator.comparing(
                (PlanningChange change) -> Key.of(change.getSubject()).owningTable().isPresent())
            .thenComparing(change -> Key.of(change.getSubject())));
    return new ModelComparisons(
        new Features(
            Representation.DESIRED, records, coverage.mergeFrom(untouched.getCoverage()).build()),
        changes);
  }

  private static CompareModelsRequest request(
      Target target,
      ModelComparison service,
      List<String> kinds,
      DesiredSchema desired,
      Features current,
      Owners owners) {
    CompareModelsRequest.Builder request =
        CompareModelsRequest.newBuilder()
            .setComparisonId(service.getId())
            .addAllKinds(kinds)
            .setDesired(desired.features().state(kinds))
            .setCurrent(current.state(kinds));
    if (service.getPlacement() == ModelComparison.Placement.FACETS) {
      return request.addAllParents(owners.parents(service.getOwnerKindsList())).build();
    }
    request
        .addAllParents(owners.parents(List.of(Key.TABLE)))
        .setDatabasePath(target.databasePath());
    if (service.getActionsList().contains("rotate")) {
      target.rotations().stream()
          .distinct()
          .forEach(secret -> request.addRequestsBuilder().setAction("rotate").setWritten(secret));
    }
    // Ptah's default options exclude this for every engine.
    request.addExclusionsBuilder().setKind("extension").setName("plpgsql");
    addDeclarations(target, service, desired, request);
    List<String> read =
        Stream.concat(
                service.getDeclaredKindsList().stream(),
                service.getDeclaredFacetKindsList().stream())
            .toList();
    if (!read.isEmpty() && target.host().negotiated("models.current-context")) {
      request.setCurrentContext(current.state(read));
    }
    return request.build();
  }

  /** What an object's comparison may need to know of the rest of the declared schema. */
  private static void addDeclarations(
      Target target,
      ModelComparison service,
      DesiredSchema desired,
      CompareModelsRequest.Builder request) {
    for (Map.Entry<Key, DeclaredTable> table : desired.tables().entrySet()) {
      if (target.host().negotiated("models.declared-relations")) {
        request.addDeclaredRelations(table.getKey().identity());
      }
      for (DeclaredColumn column : table.getValue().getColumnsList()) {
        request
            .addDeclaredColumnsBuilder()
            .setTable(table.getKey().identity())
            .setName(column.getName())
            .setType(column.getType());
      }
    }
    Features features = desired.features();
    features.records().stream()
        .flatMap(record -> record.getValue().getRequiredObjectsList().stream())
        .map(Key::of)
        .distinct()
        .sorted()
        .forEach(required -> request.addRequired(required.identity()));
    for (ComparisonRecord object :
        features.state(service.getDeclaredKindsList()).getRecordsList()) {
      request.addDeclaredObjects(object.getSubject());
    }
    for (ComparisonRecord facet :
        features.state(service.getDeclaredFacetKindsList()).getRecordsList()) {
      request.addDeclaredFacets(facet.toBuilder().clearTargets());
    }
  }

  private static PlanningChange planned(ComparedChange change) {
    return PlanningChange.newBuilder()
        .setSubject(change.getSubject())
        .setValue(change.getValue())
        .build();
  }

  private static String line(ComparisonUndecided undecided) {
    return "cannot decide about %s: %s"
        .formatted(
            undecided.hasSubject()
                ? new Slot(undecided.getKind(), undecided.getSubject())
                : undecided.getKind(),
            undecided.getReason());
  }
}
