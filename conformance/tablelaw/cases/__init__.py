"""Cases, traces and known failures: what is kept between runs."""
