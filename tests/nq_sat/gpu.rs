//! `count --device`. With the feature `gpu` the tests need a Vulkan driver; Mesa's software one will do.

use crate::support::{fixture, nq};

#[test]
fn a_device_is_refused_where_no_gpu_could_do_the_work() {
    assert_eq!(nq("count 8 --device cpu --engine sat").number(), 92);
    for (arguments, reason) in [
        ("8 --device tpu", "cpu, gpu, or gpu:K"),
        ("8 --device gpu:one", "cpu, gpu, or gpu:K"),
        ("8 --device gpu --engine sat", "--device gpu needs the search engine"),
        ("8 --device gpu --amo product", "cannot go with --amo"),
        ("8 --device gpu --proof p", "--proof cannot go with --device"),
        ("7 --device gpu --rules torus", "--device gpu is for the classic rules"),
        ("8 --device gpu --queens 3", "--device gpu is for the classic rules"),
        (&format!("{} --device gpu", fixture("homework/plain.cnf")), "a formula of one's own"),
    ] {
        nq(&format!("count {arguments}")).refuses(reason);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs bash"]
fn the_job_script_passes_on_only_the_number_of_a_card() {
    let script =
        crate::support::quoted(&crate::support::repository().join("examples/slurm/count.sbatch"));
    for (cards, asked, passed) in [
        ("CUDA_VISIBLE_DEVICES=0,1", "--device gpu", "--device gpu"),
        ("CUDA_VISIBLE_DEVICES=2,3", "--device gpu", "--device gpu:2"),
        ("CUDA_VISIBLE_DEVICES=GPU-5fa3c1d2-07b4", "--device gpu", "--device gpu"),
        ("CUDA_VISIBLE_DEVICES=MIG-GPU-5fa3c1d2/1/0", "--device=gpu", "--device=gpu"),
        ("CUDA_VISIBLE_DEVICES=NoDevFiles", "--device gpu", "--device gpu"),
        ("ROCR_VISIBLE_DEVICES=11", "--device=gpu", "--device=gpu:11"),
        ("ZE_AFFINITY_MASK=1.0,1.1", "--device gpu", "--device gpu:1"),
        ("CUDA_VISIBLE_DEVICES=1", "--device gpu:0", "--device gpu:0"),
        ("CUDA_VISIBLE_DEVICES=1", "gpu", "gpu"),
    ] {
        let task = format!(
            "env -i PATH=\"$PATH\" NQ_SAT=echo SLURM_ARRAY_TASK_ID=2 {cards} bash {script} 2 . 13 {asked}"
        );
        let expected = format!("count 13 {passed} --shard 2/2 --journal ./2.journal --threads 1\n");
        crate::support::Dir::new().sh(&task).exits(0).prints(&expected);
    }
}

#[cfg(not(feature = "gpu"))]
#[test]
fn without_the_feature_the_flag_says_how_to_get_it() {
    // None may slip through by a shortcut.
    for puzzle in ["1", "8", "12 --fix 1,1", "12 --fix 1,1 --fix 2,2", "200", "14 --journal j"] {
        let dir = crate::support::Dir::new();
        dir.nq(&format!("count {puzzle} --device gpu")).refuses("--features gpu");
        assert_eq!(dir.list("."), ["tmp"]);
    }
}

#[cfg(feature = "gpu")]
mod built {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use crate::oracle::{ALL, FUNDAMENTAL, cases, for_seeded};
    use crate::support::{Dir, Ran, nq, quoted, repository, wait_until};

    fn sorted_lines(text: &str) -> BTreeSet<&str> {
        text.lines().collect()
    }

    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn whole_counts_match_the_published_tables() {
        for n in 1..=14 {
            for (flag, table) in [("", ALL), ("--fundamental", FUNDAMENTAL)] {
                let ran = nq(&format!("count {n} {flag} --device gpu:0 --stats"));
                let ran = ran.says(if n == 1 { "nothing to count" } else { "\ndevice: " });
                assert_eq!(ran.number(), table[n - 1]);
            }
        }
    }

    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn seeded_puzzles_agree_with_brute_force_under_every_subgroup() {
        let groups = RefCell::new(BTreeSet::new());
        for_seeded(1_500, cases(4..=10), |case| {
            let boards = case.solutions();
            // Each puzzle is a kernel to compile, so a few of each kind must do.
            let kind = (case.symmetries(), case.n % 2, case.queens.is_empty(), boards.is_empty());
            if !groups.borrow_mut().insert(kind) {
                return;
            }
            let classes = case.classes(&boards).len();
            for (flag, expected) in [("", boards.len()), ("--fundamental", classes)] {
                let ran = nq(&format!("count {} {flag} --device gpu:0 --stats", case.args()));
                assert!(ran.err.contains("\ndevice: ") != ran.err.contains("nothing to count"));
                assert_eq!(ran.number(), expected as u64);
            }
        });
        let solved = groups.take().into_iter().filter(|kind| !kind.3);
        let solved: BTreeSet<_> = solved.map(|kind| kind.0).collect();
        assert_eq!(solved.len(), 10, "the square has ten subgroups");
    }

    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn single_pieces_of_large_boards_have_the_subtotals_of_the_cpu() {
        for piece in [
            "19 --shard 2/1350",
            "20 --shard 4/2578",
            "21 --shard 4/5149",
            "22 --shard 3/9845",
            "23 --shard 4/76230",
            "24 --shard 4/150356",
            "24 --shard 9/150356",
            "21 --fundamental --shard 4/5149",
            "22 --fix 3,8 --block 11,11 --shard 2/4000",
        ] {
            let on_cpu = nq(&format!("count {piece}")).number();
            assert!(on_cpu > 0, "{piece}");
            assert_eq!(nq(&format!("count {piece} --device gpu:0")).number(), on_cpu, "{piece}");
        }
    }

    #[test]
    #[ignore = "needs Mesa's software Vulkan, and no card"]
    fn shards_and_journals_mix_the_devices() {
        let dir = Dir::new();
        dir.nq("count 13 --shard 1/2 --journal cpu-1").exits(0);
        dir.nq("count 13 --shard 2/2 --journal cpu-2").exits(0);
        let script = quoted(&repository().join("examples/slurm/count.sbatch"));
        let task = |card, device| {
            let slurm = format!("SLURM_ARRAY_TASK_ID=2 CUDA_VISIBLE_DEVICES={card}");
            dir.sh(&format!("{slurm} bash {script} 2 . 13 --device {device}"))
        };
        task(99, "gpu").refuses("there is no GPU 99; there is GPU 0, ");
        task(0, "gpu").refuses("is software");
        task(0, "gpu:0").exits(0);
        assert_eq!(sorted_lines(&dir.read("2.journal")), sorted_lines(&dir.read("cpu-2")));
        assert_eq!(dir.nq("merge cpu-1 2.journal").number(), ALL[12]);

        let resumed = dir.nq("count 13 --journal cpu-1 --device gpu:0 --stats");
        assert!(!resumed.err.contains("resumed: 0\n"));
        assert_eq!(resumed.number(), ALL[12]);
        // The CPU would cut this board into cubes.
        assert_eq!(dir.nq("count 9 --journal small --device gpu:0").number(), ALL[8]);
        assert_eq!(dir.nq("count 9 --journal small --stats").says("colours").number(), ALL[8]);
    }

    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn the_cpu_finishes_a_count_that_was_killed_or_stopped_on_the_gpu() {
        let dir = Dir::new();
        let mut command = dir.command("count 18 --device gpu:0 --journal j");
        let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        let has_ended = |child: &mut std::process::Child| child.try_wait().unwrap().is_some();
        wait_until(|| {
            has_ended(&mut child) || (dir.path("j").exists() && dir.read("j").contains("piece 2 "))
        });
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(dir.read("j").contains("piece 2 "));
        assert_eq!(dir.nq("count 18 --journal j").number(), 666_090_624);

        // The first stops come while the driver compiles.
        for seconds in [0.1, 0.2, 0.3, 0.4, 0.6, 2.0] {
            let mut command = dir.command(&format!("count 24 --device gpu:0 --timeout {seconds}"));
            let ran = Ran::from(command.env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap());
            ran.exits(3).prints("").says("the count is unknown");
        }
    }

    #[test]
    #[ignore = "needs Mesa's software Vulkan, and no card"]
    fn mesa_is_named_and_caught_where_it_cuts_loops_short() {
        let dir = Dir::new();
        dir.nq("count 28 --shard 4/20058300 --device gpu:0 --journal j")
            .refuses("cut the work on piece 3 short");
        dir.nq("count 8 --device gpu --journal none")
            .refuses("the only GPU is llvmpipe")
            .says("vulkaninfo --summary");
        assert!(!dir.path("none").exists());
        assert!(!dir.read("j").contains("piece 3"));
        dir.nq("count 30 --device gpu:0").refuses("workgroup memory");
    }

    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn what_the_kernel_cannot_take_is_refused_with_the_reason() {
        let dir = Dir::new();
        dir.nq("count 9 --journal cubes").exits(0);
        let journal = dir.read("cubes");
        for (puzzle, reason) in [
            ("31 --journal j", "up to n = 30"),
            ("100000000", "up to n = 30"),
            ("9 --shard 1/2 --journal j", "cubes"),
            ("9 --journal cubes", "cubes"),
        ] {
            dir.nq(&format!("count {puzzle} --device gpu:0")).refuses(reason).says("--device cpu");
        }
        assert_eq!((dir.read("cubes"), dir.path("j").exists()), (journal, false));

        let mut command = dir.command("count 8 --device gpu:0");
        Ran::from(command.env("VK_ICD_FILENAMES", "none").output().unwrap())
            .refuses("no GPU was found")
            .says("vulkaninfo --summary");
    }
}
