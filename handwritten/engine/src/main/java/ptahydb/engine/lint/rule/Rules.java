package ptahydb.engine.lint.rule;

import ptahydb.generated.LintCode;

/** The check of each rule. A rule of the spec that has none here does not compile. */
public final class Rules {
  private Rules() {}

  /** A check for one file. */
  public static Rule of(LintCode code, Target target) {
    return switch (code) {
      case YD101 -> new UniqueIndexAdded(target);
      case YD102 -> new MixedQuery();
      case YD103 -> new ColumnAdded(target);
      case YD104 -> new UsedColumnDropped();
      case YD105 -> new MinimumReset();
      case YD106 -> new ViewBroken(target);
      case YD107 -> new SerialWidened(target);
      case YD108 -> new RestartReplayed();
      case YD109 -> new ChangefeedBlocksRename();
      case YD110 -> new GrantOptionRevoked();
      case YD111 -> new PrincipalDropped();
      case YD113 -> new TopicSettingReset();
      case YD114 -> new TopicSettingIgnored();
      case YD115 -> new ReplicationDropped();
      case YD116 -> new CredentialInClear();
      case YD118 -> new PartitionSizeReset();
      case YD119 -> new UnknownFamily();
      case YD120 -> new DefaultPoolDropped();
      case YD121 -> new BackupsDropped();
      case YD122 -> new AnalyzeInMigration();
      case YD130 -> new VectorIndexRefused(target);
      case YD131 -> new VectorIndexMissesRows(target);
      case YD140 -> new SecretInClear();
      case YD141 -> new SecretObjectUsed();
      case YD150 -> new CommentOrphaned();
      case YD160 -> new CheckpointsDiscarded();
      case YD201 -> new TooManyColumns(code.limit());
      case YD202 -> new KeyTooWide(code.limit());
      case YD203 -> new TooManyIndexes(code.limit());
      case YD204 -> new NameTooLong(code.limit());
      case YD205 -> new PathTooDeep(code.limit());
      case YD210 -> new GrowingKey();
      case YD211 -> new LoadSplitFromOne();
      case YD212 -> new WholeTableWrite();
      case YD213 -> new DoubleQuotedName();
      case YD214 -> new RelativeSequencePath();
    };
  }
}
