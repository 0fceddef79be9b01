#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| shisan::fuzzing::yixin(bytes));
