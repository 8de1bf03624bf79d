#include <stdio.h>
/* only the n = 1 subtask */
int main()
{
    int n,L,a,i,p=1;
    scanf("%d%d%d",&n,&L,&a);
    for(i=0;i<=L;i++)
    {
        if(p==L)
        {
            printf("%d\n",i);
            return 0;
        }
        p=(p+a+a-1)%L+1;
    }
    printf("-1\n");
    return 0;
}
