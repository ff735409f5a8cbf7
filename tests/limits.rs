//! Large banks: within the limits they load, and past them they are refused in bounded memory.

use crate::support::{Scratch, sh};

#[test]
fn a_file_past_the_size_limit_is_refused() {
    sh("truncate -s 268435457 big; ulimit -v 50000; millionaire check big").assert_fails("256 MiB");
    sh("ulimit -v 600000; millionaire check /dev/zero").assert_fails("256 MiB");
}

#[test]
fn two_million_rows_load_and_one_more_is_refused() {
    let scratch = Scratch::new();
    scratch.sh("seq 2000000 | sed 's/.*/1;&;a;b;c;d;a/' > bank; echo ';;;' >> bank").ok();
    let key = "millionaire key --seed 1 --questions bank";
    assert_eq!(scratch.sh(&format!("ulimit -v 500000; {key}")).ok(), "a\n".repeat(15));
    scratch.sh(&format!("echo x >> bank; ulimit -v 80000; {key}")).assert_fails("two million rows");
}

#[test]
fn blank_rows_do_not_count_whatever_separates_their_cells() {
    let blank_rows = "yes ,, | head -2000001";
    let script = format!("{{ {blank_rows}; echo 'Who?,Al,Bo,Cy,Di,b'; }} | millionaire check -");
    assert_eq!(sh(&script).ok(), "1;Who?;Al;Bo;Cy;Di;b\n");
}

#[test]
fn a_terminal_gets_the_faults_and_counts_but_few_good_rows() {
    let script = "seq 1000 | sed 's/.*/1;Is it &?;a;b;c;d;a/; 900s/a$/e/' > bank
        script -qec 'millionaire check bank' /dev/null";
    let screen = sh(script).stdout;
    assert_eq!(screen.lines().filter(|line| line.starts_with("1;")).count(), 5, "{screen}");
    for part in ["994 more good rows", "bank:900: the key", "\"Is it 900?\"", "1 faulty row"] {
        assert!(screen.contains(part), "{screen}");
    }
}

#[test]
fn ignored_cells_are_not_kept() {
    let (scratch, row) = (Scratch::new(), "1;Wide?;a;b;c;d;a");
    scratch.write("bank", format!("{row}{}\n", ";x".repeat(3_000_000)));
    assert_eq!(scratch.sh("ulimit -v 40000; millionaire check bank").ok(), format!("{row}\n"));
}

#[test]
fn the_streaming_tools_run_in_little_memory_on_large_input() {
    let script = "yes H | head -3000000 > moves; seq 777000 927000 > numbers; ulimit -v 16000
        mindreader --seed 1 < moves | judge check mindreader moves
        four < numbers | judge check four numbers";
    assert_eq!(sh(script).ok(), "accepted\naccepted\n");
}
