topics:
  clicks:
    consumers:
      reports: {availability_period: PT72H}
