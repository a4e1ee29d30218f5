# The words that may stand before a bracket in a read-only statement. Any other is refused, since YQL
# also has built-in functions that run code or read a file or a secret. Case and underscores do not count.
# The functions are those of YQL's reference (yql/reference/builtins) and of its translator's tables
# (yql/essentials/sql/v1/builtin.cpp), but for Evaluate*, *Code, Subquery*, Udf, UDAF, PgCall, PgRangeCall,
# SecureParam and those that read a file.
keywords: >-
  all and any as between bernoulli by case compact cube default dict distinct else escape except exists filter
  from glob group having ilike in intersect join like limit list match not offset on optional or over
  passing regexp repeatable return returning rlike rollup sample select sets symmetric asymmetric system then union using
  values when where xor
functions: >-
  Abs AssumeStrict BitCast ByteAt Cast ClearBit Coalesce CurrentAuthenticatedUser CurrentTzDate
  CurrentTzDatetime CurrentTzTimestamp CurrentUtcDate CurrentUtcDatetime CurrentUtcTimestamp
  AddTimezone RemoveTimezone EndsWith Ensure EnsureConvertibleTo EnsureType Enum AsEnum Find FlipBit
  FormatType FromBytes Greatest If IfStrict InstanceOf JoinTableRow Just Least Len Length Likely MaxOf
  MinOf Nanvl Nothing NullIf Nvl Pickle Random RandomNumber RandomUuid RFind SetBit StablePickle
  StartsWith Substring TableRow TestBit ToBytes TypeOf Unpickle Unwrap Version Way
  AsTagged Untag AsVariant Variant AsAtom AsDict AsDictStrict AsList AsListStrict AsSet AsSetStrict
  AsStruct AsTuple
  JsonExists JsonQuery JsonValue
  AggList AggListDistinct AggregateList AggregateListDistinct Avg AvgIf BitAnd BitOr BitXor BoolAnd
  BoolOr BoolXor Bottom BottomBy Corr Correlation Count CountDistinctEstimate CountIf Covar Covariance
  CovariancePopulation CovarianceSample Grouping Histogram Hll HyperLogLog Max MaxBy Median Min MinBy Mode
  Percentile Some Stddev StddevPop StddevPopulation StddevSamp StddevSample Sum SumIf Top TopBy TopFreq
  Variance VariancePopulation VarianceSample VarPop VarSamp
  CumeDist DenseRank FirstValue Lag LastValue Lead NthValue Ntile PercentRank Rank RowNumber
  ListAll ListAny ListAvg ListCollect ListConcat ListCreate ListEnumerate ListExtend ListExtendStrict
  ListExtract ListFilter ListFlatMap ListFlatten ListFold ListFold1 ListFromRange ListFromTuple ListHas
  ListHasItems ListHead ListIndexOf ListLast ListLength ListMap ListMax ListMin ListNotNull ListReplicate
  ListReverse ListSkip ListSkipWhile ListSort ListSortAsc ListSortDesc ListSum ListTake ListTakeWhile
  ListToTuple ListTop ListTopSort ListUnionAll ListUniq ListUniqStable ListZip ListZipAll
  DictContains DictCreate DictHasItems DictItems DictKeys DictLength DictLookup DictPayloads SetCreate
  SetDifference SetIncludes SetIntersection SetIsDisjoint SetSymmetricDifference SetUnion ToDict
  ToMultiDict ToSet
  AddMember ChooseMembers CombineMembers ExpandStruct FlattenMembers GatherMembers RemoveMember
  RemoveMembers RenameMembers ReplaceMember SpreadMembers StructMembers TryMember
  Bytes Text TzDate TzDate32 TzDatetime TzDatetime64 TzTimestamp TzTimestamp64
  AssumeNonStrict Callable CurrentOperationId CurrentOperationSharedId DynamicVariant EmptyDict EmptyList
  Opaque SystemMetadata TablePath TableRecordIndex VariantItem Visit VisitOrDefault Void WeakField
  AggregateBy AggregateFlatten AggregateTransformInput AggregateTransformOutput AggregationFactory
  AggrList AggrListDistinct CovarP CovarPop CovarS CovarSamp Every MultiAggregateBy PopulationStddev
  PopulationVariance SomeValue StddevP StddevS VarP VarS HistogramCdf AdaptiveWardHistogram
  AdaptiveWardHistogramCdf AdaptiveWeightHistogram AdaptiveWeightHistogramCdf AdaptiveDistanceHistogram
  AdaptiveDistanceHistogramCdf BlockWardHistogram BlockWardHistogramCdf BlockWeightHistogram
  BlockWeightHistogramCdf LinearHistogram LinearHistogramCdf LogarithmicHistogram LogarithmicHistogramCdf
  LogHistogram LogHistogramCdf
  Hop HopEnd HoppingWindow HopStart SessionStart SessionState SessionWindow
  ListAggregate ListFoldMap ListFold1Map ListSample ListSampleN ListShuffle ListSkipWhileInclusive
  ListTakeWhileInclusive ListTopAsc ListTopDesc ListTopSortAsc ListTopSortDesc DictAggregate ToHashedDict
  ToHashedMultiDict ToSortedDict ToSortedMultiDict
  ForceRemoveMember ForceRemoveMembers ForceRenameMembers ForceSpreadMembers StaticFold StaticFold1
  StaticMap StaticZip StructDifference StructIntersection StructSymmetricDifference StructUnion
  CallableArgumentType CallableResultType CallableType DataType DictKeyType DictPayloadType DictType
  FormatTypeDiff FormatTypeDiffPretty GenericType ListItemType ListType OptionalItemType OptionalType
  ParseType ResourceType StreamItemType StreamType StructMemberType StructType TaggedType TupleElementType
  TupleType UnitType VariantType VariantUnderlyingType VoidType
  CallableArgument CallableTypeComponents CallableTypeHandle DataTypeComponents DataTypeHandle
  DictTypeComponents DictTypeHandle EmptyDictTypeHandle EmptyListTypeHandle LambdaArgumentsCount
  ListTypeHandle NullTypeHandle OptionalTypeHandle ParseTypeHandle PgTypeHandle PgTypeName
  ResourceTypeHandle ResourceTypeTag StreamTypeHandle StructTypeComponents StructTypeHandle
  TaggedTypeComponents TaggedTypeHandle TupleTypeComponents TupleTypeHandle TypeHandle TypeKind
  VariantTypeHandle VoidTypeHandle
  FromPg PgAnd PgArray PgCast PgConst PgNot PgOp PgOr PgType ToPg
