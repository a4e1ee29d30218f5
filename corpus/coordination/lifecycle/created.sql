CREATE COORDINATION NODE `case_dir/leader` WITH (
  self_check_period = Interval('PT3S'),
  read_consistency_mode = 'strict',
  attach_consistency_mode = 'strict'
);
