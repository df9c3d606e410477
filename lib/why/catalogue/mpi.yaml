# What MPI libraries say when their ranks cannot start or meet.
- name: mpi-daemon-failed
  text: ["ORTE daemon has unexpectedly failed", "ORTE was unable to reliably start", "ORTE has lost communication", "PRTE has lost communication", "unable to run bstrap_proxy"]
  sample: An ORTE daemon has unexpectedly failed after launch and before
  summary: mpirun could not start or keep its helper on another node
  cause: It starts one on each node through srun, and that one's own error is usually printed above.
  suspects:
    - The MPI library is not on PATH and LD_LIBRARY_PATH there, or was built without Slurm's support.
    - Another step holds the node's CPUs, or a node ran out of memory or failed.
    - The nodes cannot reach each other on the interface that was chosen.
  change:
    - Load the site's MPI module in the script, and try `srun` in place of mpirun.
  waiting: may-help
  weak: true
  rules: [launchers]

- name: mpi-network-unusable
  text: ["No components were able to be opened in the pml", "PML ucx cannot be selected", "ucp_ep_create", "OFI addrinfo() failed", "unable to reach each other for"]
  pattern: 'components|selected|failed|reach each other'
  sample: "[cpu01:1724353] PML ucx cannot be selected"
  summary: the MPI library cannot use the network between the ranks
  cause: It picks a transport at start-up, and all ranks must be able to use the same one.
  suspects:
    - It was not built for this cluster's network, as with MPI from conda or in a container.
    - The job's nodes have different network cards, or one has failed.
    - The limit on locked memory is too low; `ulimit -l` in the job should print unlimited.
  change:
    - Build with the site's MPI module, and keep to one kind of node with --constraint.
  waiting: futile
  weak: true

- name: mpi-ranks-never-met
  text: ["collective timeout seq"]
  sample: "slurmstepd: error:  mpi/pmix_v3: pmixp_coll_ring_reset_if_to: cpu01 [0]: pmixp_coll_ring.c:742: collective timeout seq=0"
  summary: some MPI ranks did not reach start-up in time
  cause: PMIx waits five minutes for all of them.
  suspects:
    - One node is slow to load the program or its container image, or its rank has crashed.
    - A firewall lies between the nodes.
  change:
    - Look for an earlier error from one rank. SLURM_PMIX_TIMEOUT sets a longer wait, in seconds.
  waiting: may-help
  weak: true

- name: mpi-used-before-init
  text: ["before MPI_INIT was invoked", "MPI routine before initializing", "after MPI_FINALIZE was invoked"]
  sample: "*** The MPI_Barrier() function was called before MPI_INIT was invoked."
  summary: the program called MPI before MPI_Init, or after MPI_Finalize
  cause: That is a fault in the program, or it is linked with two MPI libraries.
  change:
    - Check with `ldd` that it loads one libmpi, and that it was built with MPI switched on.
  waiting: futile
