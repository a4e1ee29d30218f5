package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.wire.SourceDocument.Format.GO_ANNOTATIONS;
import static ptahydb.wire.SourceDocument.Format.HCL;
import static ptahydb.wire.SourceDocument.Format.YAML;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.engine.Families;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Json;
import ptahydb.plugin.wire.ModelCoverages;
import ptahydb.plugin.wire.SourceLimits;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.EncodeLoss;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKindCoverage;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceDocument.Format;

class EncodeRpcTest {
  private static final Exports NEWEST = Exports.OF_NEWEST;
  private static final ModelValue<?> TOPIC =
      value(
          "topic",
          "app/events",
          "{'retention_period':'P1D','consumers':[{'name':'a','important':true}]}");
  private static final ModelValue<?> NODE = value("coordination-node", "locks", "{}");
  private static final ModelValue<?> SETTINGS =
      value(
          "row-table-properties",
          "t",
          "{'auto_partitioning_by_load':'DISABLED','key_bloom_filter':'ENABLED','row_deletion_column':'at','row_deletion_interval':'P1D'}");
  private static final ModelValue<?> STORAGE =
      value("column-storage-properties", "t", "{'store':'column','partitions':4}");
  private static final ModelValue<?> FEEDS =
      value(
          "table-changefeeds",
          "t",
          "{'changefeeds':[{'name':'updates','mode':'updates','format':'json'}]}");

  private static ModelValue<?> value(String model, String path, String json) {
    return value(Families.ofKind(Identity.ID + "/" + model).orElseThrow(), path, json);
  }

  private static <T> ModelValue<T> value(FamilyRules<T> rules, String path, String json) {
    return new ModelValue<>(
        rules,
        Subject.object(rules.model().ownerKind(), SchemePath.of(path)),
        Binder.bind(rules.model().shape(), Json.read(json.replace('\'', '"').getBytes(UTF_8))));
  }

  private static EncodeSourceRequest.Builder request(Format format, ModelValue<?>... values) {
    return Exports.request(format, List.of(values));
  }

  private static List<String> directives(EncodedSource export) {
    return Exports.parts(export).stream()
        .map(part ->
            part.getFragment().getValue().getMapping().getEntriesList().stream()
                .map(entry -> " " + entry.getKey() + "=" + entry.getValue().getText())
                .collect(
                    joining(
                        "",
                        part.getFragment().getGoDirective().getDirective(),
                        part.getPlacementValue() == 0 ? "" : " " + part.getPlacement())))
        .toList();
  }

  /** Everything is known, but for what the text says of some models and subjects. */
  private static EncodeSourceRequest.Builder knowing(
      EncodeSourceRequest.Builder request, String less) {
    ModelCoverage stated = Served.parse(less, ModelCoverage.class);
    var coverage = request.getCoverageBuilder().mergeFrom(stated);
    for (FamilyRules<?> rules : Families.stateful()) {
      String kind = rules.model().kind();
      if (stated.getKindsList().stream().noneMatch(one -> one.getModel().getKind().equals(kind))) {
        coverage
            .addKindsBuilder()
            .setKnowledge(ModelCoverages.COMPLETE)
            .getModelBuilder()
            .setKind(kind);
      }
    }
    return request;
  }

  private static String unread(String model, String owner, String name, String why) {
    return "subjects {kind: 'P/%s' subject {engine: 'ydb' kind: '%s' name: '%s'} knowledge {state: UNREPRESENTABLE reason: '%s'}}"
        .formatted(model, owner, name, why);
  }

  private static List<String> limits(EncodedSource export) {
    return export.getLimitsList().stream()
        .map(limit ->
            String.join(
                "|", limit.getKind(), limit.getName(), limit.getReason(), limit.getProvenance()))
        .toList();
  }

  @Test
  void goDirectivesStandInTheOrderOfPtahsOwnEngine() {
    ModelValue<?> secret = value("secret", "key", "{'value_env':'PTAH_SECRET_KEY'}");

    assertThat(directives(NEWEST.encode(request(GO_ANNOTATIONS, NODE, secret, TOPIC))))
        .containsExactly(
            "ptah:schema:topic name=events schema=app retention_period=P1D",
            "ptah:schema:topic:consumer name=a topic=events schema=app important=true",
            "ptah:schema:secret name=key value_env=PTAH_SECRET_KEY",
            "ptah:schema:coordinationnode name=locks GO_AFTER_PRIVILEGES");
    assertThat(
            directives(
                Exports.without(Feature.SOURCE_GO_PLACEMENTS)
                    .encode(request(GO_ANNOTATIONS, NODE))))
        .containsExactly("ptah:schema:coordinationnode name=locks");
  }

  @Test
  void theFacetsOfATableShareItsOneDirective() {
    assertThat(
            directives(
                NEWEST.encode(
                    request(
                        GO_ANNOTATIONS, SETTINGS, STORAGE, value("column-families", "t", "{}")))))
        .containsExactly(
            "ptah:schema:table store=column column_shards=4 platform.ydb.row_deletion_column=at"
                + " platform.ydb.row_deletion_interval=P1D auto_partitioning_by_load=DISABLED key_bloom_filter=ENABLED");
  }

  @Test
  void aReadIsWrittenWithoutTheDefaultsThatItStates() {
    var request = request(GO_ANNOTATIONS, TOPIC, SETTINGS);
    request
        .getValuesBuilderList()
        .forEach(
            sent -> sent.getValueBuilder().getValueBuilder().getOwnerBuilder().setDatabase("/db"));

    assertThat(String.join("\n", directives(NEWEST.encode(request))))
        .contains("key_bloom_filter", "important")
        .doesNotContain("retention_period", "by_load");

    request
        .getValuesBuilder(0)
        .getValueBuilder()
        .getValueBuilder()
        .getContextBuilder()
        .setDatabase("/other");
    assertThat(NEWEST.encode(request).getLosses(0).getMessage())
        .contains("app/events", "another database");
  }

  @Test
  void fieldsGetTheTypesThatTheGoDriverScansInto() {
    var request = request(GO_ANNOTATIONS);
    for (String type :
        List.of("Int8", "Float", "String", "Timestamp64", "Decimal(22,9)", "BigSerial", "XML")) {
      request.addColumnsBuilder().setBindingId("t").setName(type).setType(type);
    }

    assertThat(NEWEST.encode(request).getFieldTypesList())
        .extracting(field -> (field.getGoType() + " " + field.getGoImport()).strip())
        .containsExactly(
            "int8",
            "float32",
            "[]byte",
            "time.Time time",
            "types.Decimal github.com/ydb-platform/ydb-go-sdk/v3/table/types",
            "int64");
  }

  @Test
  void aHostWithoutGroupsLosesAValueOfSeveralDeclarations() {
    EncodedSource export =
        Exports.without(Feature.SOURCE_ENCODE_GROUPS)
            .encode(request(GO_ANNOTATIONS, TOPIC, SETTINGS, STORAGE));

    assertThat(export.getGroupsList()).isEmpty();
    assertThat(export.getFragmentsList())
        .singleElement()
        .satisfies(table -> assertThat(table.getValueIdsList()).containsExactly("1", "2"));
    assertThat(export.getLosses(0).getMessage())
        .contains("topic \"app/events\"", "several declarations");
  }

  @Test
  void aHostThatTakesAnyHclFileForAFullAccountGetsOnlyTheBlocksOfTheGoProvider() {
    Exports older = Exports.without(Feature.MODELS_OWN_PREDECESSORS);

    assertThat(older.negotiated().engine().getHclSource().getBlocksList())
        .extracting(block -> block.getType())
        .containsExactly("coordination_node", "index", "ydb");
    assertThat(older.encode(request(HCL, NODE, TOPIC, SETTINGS, STORAGE, FEEDS)).getLossesList())
        .extracting(EncodeLoss::getMessage)
        .containsExactly(
            "not represented in HCL: topic \"app/events\" (retention_period, \"a\")",
            "not represented in HCL: the column storage of table \"t\" (store, partitions)",
            "not represented in HCL: the changefeeds of table \"t\" (\"updates\")");
  }

  @Test
  void aValueThatDoesNotReadBackIsALoss() {
    ModelValue<?> families =
        value("column-families", "t", "{'column_families':[{'name':'cold','fields':['a,b']}]}");

    assertThat(NEWEST.encode(request(GO_ANNOTATIONS, families)).getLosses(0).getMessage())
        .contains("column families", "\"cold\"");
  }

  @Test
  void aLossThatAnHclHeaderWouldTakeForAnAbsenceRefusesTheExport() {
    var twoFamilies =
        value("column-families", "t", "{'column_families':[{'name':'a'},{'name':'b'}]}");

    assertThatThrownBy(
            () -> Exports.without(Feature.SOURCE_ENCODE_GROUPS).encode(request(HCL, twoFamilies)))
        .hasMessageContaining("not represented in HCL");
  }

  @Test
  void whatAReadDoesNotKnowIsNotDescribedInGoAndRefusesYaml() {
    String less =
        "kinds {model {kind: 'P/secret'} knowledge {state: UNINSPECTED reason: 'no access'}"
            + " regions {scope {schema {normalized: 'app'}} knowledge {state: COMPLETE}}} "
            + unread("topic", "P/topic", "odd", "it is metered");

    assertThat(limits(NEWEST.encode(knowing(request(GO_ANNOTATIONS, TOPIC), less))))
        .containsExactlyInAnyOrder(
            "secret||not-inspected|observed", "topic|odd|unsupported|observed");
    assertThatThrownBy(() ->
            NEWEST.encode(
                knowing(request(YAML), unread("topic", "P/topic", "odd", "it is metered"))))
        .hasMessageContainingAll("topic \"odd\"", "it is metered");
    assertThatThrownBy(() ->
            Exports.without(Feature.SOURCE_LIMITS).encode(knowing(request(GO_ANNOTATIONS), less)))
        .hasMessageContaining("would claim");
  }

  @Test
  void theNamesThatPtahKeepsNeitherRefuseAnExportNorFillItsHeader() {
    String reserved =
        unread("topic", "P/topic", "ptah_locks", ModelCoverages.RESERVED.line())
            + unread("secret", "P/secret", "ptah_locks", ModelCoverages.RESERVED.line());

    assertThat(NEWEST.encode(knowing(request(YAML), reserved)).getLimitsList()).isEmpty();
    assertThat(NEWEST.encode(knowing(request(GO_ANNOTATIONS), reserved)).getLimitsList())
        .hasSize(1);
  }

  @Test
  void aTableThatIsNotKnownInFullRefusesTheExport() {
    for (String less :
        List.of(
            unread("table-remainder", "table", "t", "why"),
            unread("table-changefeeds", "table", "t", "why"),
            "kinds {model {kind: 'P/table-changefeeds'} knowledge {state: UNINSPECTED reason: 'why'}}")) {
      assertThatThrownBy(() -> NEWEST.encode(knowing(request(GO_ANNOTATIONS, SETTINGS), less)))
          .hasMessageContainingAll("table \"t\"", "why");
    }
    String listed =
        "kinds {model {kind: 'P/table-changefeeds'} knowledge {state: UNINSPECTED reason: 'why'}"
            + " regions {scope {schema {}} knowledge {state: COMPLETE}}}";
    assertThat(NEWEST.encode(knowing(request(GO_ANNOTATIONS, SETTINGS), listed)).getGroupsList())
        .hasSize(1);
  }

  private static ModelCoverage decode(Exports host, ModelValue<?> declared, String limits) {
    var document =
        Served.parse("format: GO_ANNOTATIONS file: 'schema.go' " + limits, SourceDocument.class)
            .toBuilder();
    Exports.parts(NEWEST.encode(request(GO_ANNOTATIONS, declared)))
        .forEach(part -> document.addFragments(part.getFragment()));
    host.negotiated().engine().getValueModelsList().stream()
        .filter(model -> model.getSourceFormatsList().contains(GO_ANNOTATIONS))
        .forEach(document::addModels);
    return SourceRpc.decode(
            DecodeSourceRequest.newBuilder().setEngine("ydb").addDocuments(document).build(),
            host.negotiated())
        .getDocuments(0)
        .getCoverage();
  }

  @Test
  void aSourcesOwnLimitsArePassedOn() {
    ModelCoverage coverage =
        decode(NEWEST, TOPIC, "limits {kind: 'secret'} limits {kind: 'topic' name: 'app/other'}");

    assertThat(coverage.getKindsList())
        .filteredOn(kind -> kind.getKnowledge().equals(SourceLimits.NOT_DESCRIBED))
        .extracting(ModelKindCoverage::getModel)
        .extracting(model -> model.getKind())
        .containsExactly(Identity.ID + "/secret");
    assertThat(limits(NEWEST.encode(request(GO_ANNOTATIONS, TOPIC).setCoverage(coverage))))
        .containsExactlyInAnyOrder(
            "secret||not-inspected|declared", "topic|app/other|not-inspected|declared");
  }

  @Test
  void aLimitThatCannotHoldIsRefused() {
    assertThatThrownBy(() -> decode(NEWEST, TOPIC, "limits {kind: 'topic' name: 'app/events'}"))
        .hasMessage("schema.go: topic \"app/events\" is both declared and marked not-described");
    assertThatThrownBy(() -> decode(NEWEST, TOPIC, "limits {kind: 'topic' name: '/abs'}"))
        .hasMessageContaining("relative to the database");
    assertThatThrownBy(
            () -> decode(Exports.without(Feature.SOURCE_LIMITS), TOPIC, "limits {kind: 'topic'}"))
        .hasMessageContaining("would not keep");
  }
}
