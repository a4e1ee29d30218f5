package ptahydb.plugin.rpc;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.database.describe.HeldTable;
import ptahydb.database.inspect.Finding;
import ptahydb.database.inspect.Inspector;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.engine.Families;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.table.Facets;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.RemainderRules;
import ptahydb.generated.CoordinationNode;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.CommonObjects;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ModelCoverages;
import ptahydb.plugin.wire.ObservedAccess;
import ptahydb.plugin.wire.ObservedTables;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.Envelope;
import ptahydb.wire.InspectRequest;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelNamespace;
import ptahydb.wire.ModelNamespaceKnowledge;
import ptahydb.wire.NamespaceComponent;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.ReservedObject;
import ptahydb.wire.Schema;
import ptahydb.wire.ValueInput;

/** Inspect: the findings of a read, with exactly how far the host may take them for complete. */
public final class InspectRpc {
  private static final int MAX_REGIONS = 4096;

  private final Session session;
  private final Negotiated negotiated;
  private final Schema.Builder schema =
      Schema.newBuilder().setComplete(true).setEngine(Identity.ENGINE);
  private final List<ModelNamespace> listed = new ArrayList<>();

  private Known<List<Finding>> databaseWide =
      new Known.Unread<>(Reason.of("the root was not read"));

  private InspectRpc(Session session, Negotiated negotiated) {
    this.session = session;
    this.negotiated = negotiated;
  }

  public static void addTo(Routes routes, Sessions sessions, Negotiated negotiated) {
    routes.add(
        ProviderGrpc.getInspectMethod(),
        request ->
            new InspectRpc(sessions.get(request.getSessionId()), negotiated).inspect(request));
  }

  private boolean has(Feature feature) {
    return negotiated.has(feature.key());
  }

  private Schema inspect(InspectRequest request) {
    if (!has(Feature.SCHEMA_OBSERVED_COLUMNS)) {
      throw Refusal.precondition("reading a YDB schema needs a Ptah that takes observed columns");
    }
    List<String> selected = new ArrayList<>();
    for (String selector : request.getSchemasList()) {
      String directory = selector.equals("/") ? "" : selector;
      SchemePath.validateDirectory(directory);
      schema.addScopeBindingsBuilder().setSelector(selector).addNamespaces(namespace(directory));
      selected.add(directory);
    }
    if (selected.isEmpty() || selected.contains("") || has(Feature.SCHEMA_DATABASE_KINDS)) {
      databaseWide = Inspector.databaseWide(session);
    }
    List<Finding> findings = read(selected.stream().distinct().toList());
    if (has(Feature.SCHEMA_COMMON_OBJECTS)) {
      CommonObjects.observe(
          findings,
          session.root(),
          has(Feature.SCHEMA_OBSERVED_INDEXES),
          schema.getCommonObjectsBuilder());
    }
    for (Finding finding : findings) {
      switch (finding) {
        case Finding.Listed(String directory) -> listed.add(namespace(directory));
        case Finding.Table(SchemePath path, HeldTable table) -> addTable(path, table);
        case Finding.Standalone(ModelValue<?> value) -> schema.addNativeObjects(known(value));
        case Finding.HeldView _ -> {}
        case Finding.Replica(SchemePath path, Optional<Reason> abandoned) ->
            abandoned
                .filter(_ -> has(Feature.SCHEMA_UNREAD_TABLES))
                .ifPresent(why -> addUnread(Subject.table(path), why));
        case Finding.Unread(Subject subject, Reason why) -> addUnread(subject, why);
        case Finding.Leftover(SchemePath path, Reason why) -> addUnread(Subject.table(path), why);
        case Finding.StoreTable(SchemePath path, StoreLayout.Purpose purpose) ->
            addStore(path, purpose);
        case Finding.LockNode(SchemePath path) ->
            reserve(
                Subject.object(CoordinationNode.MODEL.kind(), path), ReservedObject.Purpose.LOCK);
      }
    }
    cover(
        selected.isEmpty() && has(Feature.SCHEMA_SUBTREE_COVERAGE)
            ? List.of(namespace("").toBuilder().setSchemaSubtree(true).build())
            : listed);
    if (!selected.isEmpty() && has(Feature.PLANNING_CONTEXT_INVENTORY)) {
      ContextInventory.read(session, selected, this::envelope)
          .ifPresent(schema::setPlanningContext);
    }
    return schema.addAllTargetFeatures(negotiated.features()).build();
  }

  private List<Finding> read(List<String> selected) {
    List<Finding> wide =
        databaseWide instanceof Known.Present<List<Finding>>(var found) ? found : List.of();
    if (has(Feature.SCHEMA_COMMON_ACCESS)) {
      Inspector.WithAccess read = Inspector.readWithAccess(session, selected, wide);
      ObservedAccess.add(read, session, this::has, schema.getCommonObjectsBuilder());
      return read.findings();
    }
    if (has(Feature.SCHEMA_COMMON_OBJECTS)) {
      ObservedAccess.withhold(schema.getCommonObjectsBuilder());
    }
    return Stream.concat(Inspector.read(session, selected).stream(), wide.stream()).toList();
  }

  private void addTable(SchemePath path, HeldTable read) {
    Subject subject = Subject.table(path);
    YdbTable held = read.table();
    Map<Subject, List<ModelValue<?>>> facets =
        Stream.concat(
                Facets.split(path, held, read.gaps().stream().map(HeldTable.Gap::why).toList())
                    .stream(),
                Stream.of(new ModelValue<>(ChangefeedRules.INSTANCE, subject, read.changefeeds()))
                    .filter(feeds -> !feeds.value().changefeeds().isEmpty()))
            .filter(facet -> read.whyUnknown(facet.rules(), facet.subject()).isEmpty())
            .collect(Collectors.groupingBy(ModelValue::subject));
    Function<Subject, List<Envelope>> facetsOf =
        owner -> facets.getOrDefault(owner, List.of()).stream().map(this::known).toList();
    var table =
        schema
            .addTablesBuilder()
            .setIdentity(reference(subject))
            .setNormalizedIdentity(reference(subject))
            .addAllFacets(facetsOf.apply(subject));
    for (ObservedColumn column : ObservedTables.columns(held)) {
      table
          .addColumnsBuilder()
          .setName(column.getName())
          .setObserved(column)
          .addAllFacets(facetsOf.apply(Subject.column(path, column.getName())));
    }
    if (has(Feature.SCHEMA_OBSERVED_PRIMARY_KEYS)) {
      table.setPrimaryKey(ObservedTables.key(path, held));
    }
    boolean indexFacets = has(Feature.SCHEMA_OBSERVED_INDEX_FACETS);
    for (YdbIndex index : held.indexes()) {
      if (has(Feature.SCHEMA_OBSERVED_INDEXES) && IndexKinds.isCommon(index.kind())) {
        table.addIndexes(
            ObservedTables.index(path, index).toBuilder()
                .addAllFacets(
                    indexFacets ? facetsOf.apply(Subject.index(path, index.name())) : List.of()));
      }
    }
    if (!read.gaps().isEmpty()) {
      Reason all =
          Reason.of("%s", Reason.list(read.gaps().stream().map(HeldTable.Gap::why).toList()));
      markUnrepresentable(RemainderRules.OF_TABLE.model().kind(), subject, all);
    }
    var marked = new HashSet<List<Object>>();
    for (HeldTable.Gap gap : read.gaps()) {
      if (!(gap.facet() instanceof RemainderRules)
          && (indexFacets || !gap.owner().isPart())
          && marked.add(List.of(gap.facet(), gap.owner()))) {
        markUnrepresentable(gap.facet().model().kind(), gap.owner(), gap.why());
      }
    }
  }

  private Envelope known(ModelValue<?> value) {
    Envelope envelope = envelope(value);
    schema.getCoverageBuilder().addSubjects(ModelCoverages.known(envelope));
    return envelope;
  }

  private Envelope envelope(ModelValue<?> value) {
    var envelope = Envelopes.of(value, Representation.OBSERVED, session.root()).toBuilder();
    if (has(Feature.VALUES_CONTEXT)) {
      envelope
          .getContextBuilder()
          .setDatabase(session.root())
          .setSourceDatabase(session.connection().database());
    }
    return envelope.build();
  }

  private void addUnread(Subject subject, Reason why) {
    Reason reason = Reason.of("%s is left out: %s", subject, why);
    if (!subject.kind().equals(Subject.TABLE)) {
      markUnrepresentable(subject, reason);
    } else if (has(Feature.SCHEMA_UNREAD_TABLES)) {
      schema
          .addUnreadTablesBuilder()
          .setTable(reference(subject))
          .getDiagnosticBuilder()
          .setReason(reason.line());
    } else {
      throw Refusal.precondition("%s, and this Ptah would take it for absent", reason);
    }
  }

  private void addStore(SchemePath path, StoreLayout.Purpose purpose) {
    if (purpose == StoreLayout.Purpose.REPEATABLE
        && !has(Feature.SCHEMA_RESERVED_REPEATABLE_RECORD)) {
      addUnread(Subject.table(path), Reason.of("Ptah records repeatable migrations there"));
    } else if (purpose == StoreLayout.Purpose.EMBEDDINGS
        || (purpose == StoreLayout.Purpose.SEEDS && !has(Feature.SCHEMA_RESERVED_SEEDS))) {
      addUnread(Subject.table(path), Reason.of("Ptah keeps its own records there"));
    } else {
      reserve(Subject.table(path), ReservedObject.Purpose.valueOf(purpose.name()));
    }
  }

  /** The name is taken for every kind of object, since they all share the scheme. */
  private void reserve(Subject subject, ReservedObject.Purpose purpose) {
    Reference object = reference(subject);
    var reserved =
        schema
            .addReservedObjectsBuilder()
            .setObject(object)
            .setNormalizedObject(object)
            .setPurpose(purpose)
            .addConflictKinds(Subject.TABLE);
    for (FamilyRules<?> rules : Families.objects()) {
      if (rules.model().isDatabaseWide()) {
        continue;
      }
      reserved.addConflictKinds(rules.model().kind());
      markUnrepresentable(
          Subject.object(rules.model().kind(), subject.path()), ModelCoverages.RESERVED);
    }
  }

  private void markUnrepresentable(Subject object, Reason why) {
    markUnrepresentable(object.kind(), object, why);
  }

  private void markUnrepresentable(String kind, Subject subject, Reason why) {
    ModelKnowledge knowledge = ModelCoverages.unknown(ModelKnowledge.State.UNREPRESENTABLE, why);
    schema
        .getCoverageBuilder()
        .addSubjects(ModelCoverages.subject(kind, reference(subject), knowledge));
  }

  private void cover(List<ModelNamespace> complete) {
    if (complete.size() > MAX_REGIONS) {
      throw Refusal.precondition(
          "a read covers at most %s directories", Reason.number(MAX_REGIONS));
    }
    List<ModelNamespaceKnowledge> regions =
        complete.stream()
            .map(scope ->
                ModelNamespaceKnowledge.newBuilder()
                    .setScope(scope)
                    .setKnowledge(ModelCoverages.COMPLETE)
                    .build())
            .toList();
    ModelKnowledge elsewhere =
        ModelCoverages.unknown(
            ModelKnowledge.State.UNINSPECTED, Reason.of("its directory was not read"));
    var coverage =
        schema.getCoverageBuilder().setRepresentation(ValueInput.Representation.OBSERVED);
    for (FamilyRules<?> rules : Families.stateful()) {
      var kind =
          coverage
              .addKindsBuilder()
              .setModel(ValueModels.of(rules, Representation.OBSERVED))
              .setKnowledge(elsewhere)
              .addAllRegions(regions);
      if (rules.model().isDatabaseWide()) {
        kind.clearRegions();
        if (databaseWide instanceof Known.Unread<List<Finding>>(Reason why)) {
          kind.setKnowledge(ModelCoverages.unknown(ModelKnowledge.State.UNINSPECTED, why));
        } else {
          kind.addRegionsBuilder().setScope(namespace("")).setKnowledge(ModelCoverages.COMPLETE);
        }
      }
      // Without subtrees, only a region of no directory says that no such object is hidden.
      if (rules.assessedUnchanged()
          && schema.getScopeBindingsCount() == 0
          && !has(Feature.SCHEMA_SUBTREE_COVERAGE)) {
        kind.addRegionsBuilder()
            .setScope(namespace("").toBuilder().clearSchema())
            .setKnowledge(ModelCoverages.COMPLETE);
      }
    }
  }

  private Reference reference(Subject subject) {
    return Identities.reference(subject, session.root());
  }

  private ModelNamespace namespace(String directory) {
    return ModelNamespace.newBuilder()
        .setDatabase(component(session.root()))
        .setCatalog(component(""))
        .setSchema(component(directory))
        .build();
  }

  private static NamespaceComponent.Builder component(String name) {
    return NamespaceComponent.newBuilder().setSource(name).setNormalized(name);
  }
}
